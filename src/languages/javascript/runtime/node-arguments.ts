// Node's arguments for frameworks whose test files are programs, which Node runs by themselves.
import { pathToFileURL } from "node:url";
import { childScript } from "./loading.js";

/** These mean something only beside `--test`. */
const RUNNER_FLAG = /^--(?:experimental-)?test-(?:concurrency|isolation|global-setup)/;

export function silentReporterFlag(): string {
  return `--test-reporter=${pathToFileURL(childScript("silent-reporter.js")).href}`;
}

/** The harness loads the file, once the project's own preloads have run. */
export function argumentsForOneFile(_file: string, flags: string[]): string[] {
  return [
    ...flags.filter((flag) => !RUNNER_FLAG.test(flag)),
    silentReporterFlag(),
    childScript("run-file.cjs"),
  ];
}

/** Node's runner gives each file a process. From Node 21 on it reads the names as patterns. */
export function argumentsForManyFiles(files: string[], flags: string[]): string[] {
  const literal = (file: string): string =>
    parseInt(process.versions.node) > 20 ? file.replace(/[[*?(]/g, "[$&]") : file;
  return [...flags, "--test", "--test-reporter=spec", ...files.map(literal)];
}
