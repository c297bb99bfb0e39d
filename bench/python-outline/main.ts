// Checks the Python outline over whole standard libraries. Usage: npx tsx bench/python-outline/main.ts PYTHON...
import { execFileSync } from "node:child_process";
import { compareOutlines } from "./compare.js";

const interpreters = process.argv.slice(2);
if (interpreters.length === 0) {
  console.error("name one or more Python interpreters, 3.8 or later");
  process.exit(2);
}
for (const python of interpreters) {
  const version = execFileSync(python, ["--version"], { encoding: "utf8" }).trim();
  const { files, refused, facts, disagreements } = compareOutlines(python);
  for (const disagreement of disagreements) console.log(disagreement);
  console.log(
    `${version}: ${files} files, ${facts} definitions and multi-line strings, ${disagreements.length} disagreements` +
      ` (${refused} more files that Python cannot parse)`,
  );
  if (files === 0 || disagreements.length > 0) process.exitCode = 1;
}
