// Runs the tap files and folders named, or all of them, and shows the whole output of those that fail.
// tap's own runner would inject its loaders into every process that a test starts, msdmd and its checks included.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve as resolvePath } from "node:path";
import pLimit from "p-limit";
import { type Tally, tallyOf } from "./test/tally.js";

const FILE_TIMEOUT_SECONDS = 900;

/** These start first, so that no processor idles at the end while another works through a long file. */
const SLOW_FOLDERS = /^tests\/(?:conformance|frameworks|mutation|executor|servers|formats)\//;

const named = process.argv.slice(2);
const files = (named.length > 0 ? named : ["tests"]).flatMap(testFilesAt);
const scratch = mkdtempSync(join(tmpdir(), "msdmd-tests-"));
const hasPytest = spawnSync("python3", ["-c", "import _pytest"]).status === 0;
const slowFirst = files.toSorted((a, b) => Number(SLOW_FOLDERS.test(b)) - Number(SLOW_FOLDERS.test(a)));
const workers = pLimit(availableParallelism());
const tallies = await Promise.all(slowFirst.map((file, index) => workers(runFile, file, index)));
rmSync(scratch, { recursive: true });
process.exitCode = summarise(tallies) ? 0 : 1;

function testFilesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".test.ts") && !file.startsWith("fixtures/"))
    .map((file) => join(path, file))
    .sort();
}

function runFile(file: string, index: number): Promise<Tally> {
  const startedAt = performance.now();
  const pytestWanted = join(scratch, `${index}`);
  const env = {
    ...process.env,
    ...(!hasPytest && { PYTHONPATH: resolvePath("scripts/test/no-pytest"), PYTEST_WANTED: pytestWanted }),
    TAP_TIMEOUT: `${FILE_TIMEOUT_SECONDS}`,
  };
  return new Promise((resolve) => {
    const args = ["--import", "tsx", file];
    execFile(process.execPath, args, { env, maxBuffer: Infinity }, (error, stdout, stderr) => {
      const lacking = existsSync(pytestWanted) ? "pytest: install it for python3" : undefined;
      const tally = tallyOf(stdout, stderr, !error, lacking);
      const { passed, failed, skipped } = tally;
      const seconds = Math.round((performance.now() - startedAt) / 1000);
      const word = failed > 0 ? "FAIL" : skipped.length > 0 ? "skip" : "pass";
      if (failed > 0) console.log(stdout + stderr);
      console.log(`${word}  ${file}  ${passed} of ${passed + failed + skipped.length}, ${seconds} s`);
      resolve(tally);
    });
  });
}

/** Prints the totals, and returns whether the run passed. */
function summarise(all: Tally[]): boolean {
  const passed = all.reduce((sum, tally) => sum + tally.passed, 0);
  const failed = all.reduce((sum, tally) => sum + tally.failed, 0);
  const skipped = all.flatMap((tally) => tally.skipped);
  console.log(`\n${passed} passed, ${failed} failed, ${skipped.length} skipped for want of a toolchain`);
  for (const remedy of new Set(skipped))
    console.log(`  ${skipped.filter((each) => each === remedy).length} need ${remedy}`);
  const isSkipRefused = skipped.length > 0 && Boolean(process.env["REQUIRE_TOOLCHAINS"]);
  if (isSkipRefused) console.log("REQUIRE_TOOLCHAINS is set, so these skips fail the run.");
  return failed === 0 && passed + skipped.length > 0 && !isSkipRefused;
}
