// Runs the tap files and folders named, or all of them, and shows the whole output of those that fail.
// tap's own runner would inject its loaders into every process that a test starts, msdmd and its checks included.
import { execFile } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";

const FILE_TIMEOUT_SECONDS = 900;

const named = process.argv.slice(2);
const files = (named.length > 0 ? named : ["tests"]).flatMap(testFilesAt);
const totals = { passed: 0, failed: 0 };
const workers = pLimit(availableParallelism());
await Promise.all(files.map((file) => workers(runFile, file)));
console.log(`\n${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed === 0 && totals.passed > 0 ? 0 : 1;

function testFilesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".test.ts") && !file.startsWith("fixtures/"))
    .map((file) => join(path, file))
    .sort();
}

function runFile(file: string): Promise<void> {
  const startedAt = performance.now();
  const options = { env: { ...process.env, TAP_TIMEOUT: `${FILE_TIMEOUT_SECONDS}` }, maxBuffer: Infinity };
  return new Promise((resolve) => {
    execFile(process.execPath, ["--import", "tsx", file], options, (error, stdout, stderr) => {
      const passed = stdout.match(/^ok \d+(?!.* # (?:SKIP|TODO))/gm)?.length ?? 0;
      // A file that crashed or ran nothing has failed, whatever it printed.
      const failed = stdout.match(/^not ok /gm)?.length ?? (error || passed === 0 ? 1 : 0);
      const seconds = Math.round((performance.now() - startedAt) / 1000);
      if (failed > 0) console.log(stdout + stderr);
      console.log(`${failed > 0 ? "FAIL" : "pass"}  ${file}  ${passed} of ${passed + failed}, ${seconds} s`);
      totals.passed += passed;
      totals.failed += failed;
      resolve();
    });
  });
}
