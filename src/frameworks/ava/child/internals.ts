// The private parts of AVA. Its one public reporter, TAP, cannot be added beside a command's own output, and AVA has
// no public way to hold a test back. So the class that runs one file's tests is watched directly.
import { createRequire } from "node:module";
import { join } from "node:path";
import { isMainThread, parentPort, workerData } from "node:worker_threads";
import { mainScript } from "../../../child/javascript/testing/ride-process.js";

export const PRIVATE_MEMBERS = ["start", "runTest", "runSingle", "saveSnapshotState"];

export interface AvaTask {
  title: string;
  metadata: {
    type: string;
    /** AVA 6.0 sets it only where tests are picked by line. */
    selected?: boolean;
    skipped: boolean;
    todo: boolean;
    failing: boolean;
    exclusive: boolean;
  };
}

export interface AvaResult {
  passed: boolean;
  error?: AvaError | null;
}

/** AVA wraps what a test throws in an assertion of its own, which then has no `assertion`. */
export type AvaError = Error & {
  assertion?: string;
  assertionStack?: string;
  formattedDetails?: { label: string; formatted?: string }[];
};

export interface FileRunner {
  file: string;
  runOnlyExclusive: boolean;
  /** AVA 6.0 heeds `selected` only where this is set. */
  checkSelectedByLineNumbers?: unknown;
  tasks: Record<"serial" | "concurrent" | "todo", AvaTask[]>;
  start: (this: FileRunner) => Promise<void>;
  /** Runs the test with its hooks. */
  runTest: (this: FileRunner, task: AvaTask, ...rest: unknown[]) => Promise<boolean>;
  /** Runs the body of a test or of a hook. */
  runSingle: (this: FileRunner, runnable: AvaTask) => Promise<AvaResult>;
  saveSnapshotState: (this: FileRunner) => Promise<{ touchedFiles?: { changedFiles: string[] } | null }>;
}

export interface AvaWorker {
  /** The test file. A worker that is a process is told of it only later. */
  file: string | undefined;
  version: string;
  runnerClass(): { prototype: FileRunner };
}

export function isAvasCommand(): boolean {
  return /\/ava\/entrypoints\/cli\.m?js$/.test(mainScript() ?? "");
}

/** Undefined unless this thread or process is one of AVA's workers. */
export function avaWorker(): AvaWorker | undefined {
  const { options } = Object(workerData) as { options?: { file?: string; projectDir?: string } };
  const file = options?.projectDir ? options.file : undefined;
  const entry = isMainThread ? mainScript() : file && createRequire(file).resolve("ava");
  const folder = /^.*\/ava(?=\/(?:lib\/worker\/base\.js$|entrypoints\/main\b))/.exec(entry ?? "")?.[0];
  if (!folder) return undefined;
  const load = createRequire(join(folder, "package.json"));
  return {
    file,
    version: (load("./package.json") as { version: string }).version,
    runnerClass: () => (load("./lib/runner.js") as { default: { prototype: FileRunner } }).default,
  };
}

/** AVA catches an error of a file that does not load, and its thread tells only the main one. */
export function onUncaughtInThread(listener: (error: unknown) => void): void {
  if (!parentPort) return;
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (message: { ava?: { type: string; err?: unknown } }, ...rest) => {
    if (message?.ava?.type === "uncaught-exception") listener(message.ava.err);
    post(message, ...rest);
  };
}
