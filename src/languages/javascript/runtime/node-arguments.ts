// Node's arguments for frameworks whose test files are programs, which Node runs by themselves.
import { pathToFileURL } from "node:url";
import { childScript } from "./loading.js";

/** These mean something only beside `--test`. */
const RUNNER_FLAG = /^--(?:experimental-)?test-(?:concurrency|isolation|global-setup)/;
/** Of those, and of the flags that Node 20 applies only beside `--test`, these can change a verdict. */
const NEEDS_RUNNER = /^--(?:experimental-)?test-(?:global-setup|timeout)/;

export function silentReporterFlag(): string {
  return `--test-reporter=${pathToFileURL(childScript("silent-reporter.js")).href}`;
}

/** Node's runner gives each file a process, so one file needs no runner. From Node 21 on it reads names as patterns. */
export function argumentsForFiles(files: string[], flags: string[]): string[] {
  if (files.length === 1 && !flags.some((flag) => NEEDS_RUNNER.test(flag)))
    return withoutRunner(flags, files);
  const literal = (file: string): string =>
    parseInt(process.versions.node) > 20 ? file.replace(/[[*?(]/g, "[$&]") : file;
  return [...flags, "--test", "--test-reporter=spec", ...files.map(literal)];
}

/** msdmd's small runner loads the file, once the project's own preloads have run. */
export function argumentsForPlainFunctions(file: string, format: string, flags: string[]): string[] {
  return withoutRunner(flags, [childScript("run-file.cjs"), file, format]);
}

function withoutRunner(flags: string[], program: string[]): string[] {
  return [...flags.filter((flag) => !RUNNER_FLAG.test(flag)), silentReporterFlag(), ...program];
}
