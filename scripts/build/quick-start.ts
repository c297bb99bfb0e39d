// Makes the built command line start sooner. msdmd works the same without this step.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function prepareQuickStart(): void {
  escapeToAscii("dist/main.cjs");
  keepBytecodeOfAnAudit();
}

/** Node decodes ASCII faster. esbuild escapes all other characters, except in regular expressions. */
function escapeToAscii(file: string): void {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/(?<!\\)[\x80-\uFFFF]/g, escaped));
}

/** Only code that runs is compiled, so the example is given the pytest settings that most Python projects have. */
function keepBytecodeOfAnAudit(): void {
  const root = mkdtempSync(join(tmpdir(), "msdmd-build-"));
  cpSync("examples/shop", root, { recursive: true });
  writeFileSync(join(root, "pyproject.toml"), '[tool.pytest.ini_options]\ntestpaths = ["tests"]\n');
  // Under a git hook, git's own variables would point it at the repository that is being committed to.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = { ...Object.fromEntries(inherited), MSDMD_NO_CACHE: "1" };
  spawnSync("git", ["init", root], { env });
  const audit = ["scripts/build/save-bytecode.ts", "audit", "--root", root];
  spawnSync(process.execPath, ["--import", "tsx", ...audit], { env });
  rmSync(root, { recursive: true });
}
