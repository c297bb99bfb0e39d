// What a test framework gives the executor.
import type { CallTarget, Check } from "../model/graph.js";
import type { Outcome } from "../model/outcome.js";
import type { Job, Report, RunContext } from "./job.js";
import type { Launch } from "./process/child.js";

/** Files are from the root. */
export interface Running {
  /** How strongly the project points to this framework for the check. Zero is not at all; the highest runs it. */
  signFor(file: string, target: CallTarget, context: RunContext): number | Promise<number>;
  /** Checks with the same `key` share one runtime. A string is why the check cannot be run, with the remedy. */
  locate(file: string, context: RunContext): Located | string | Promise<Located | string>;
}

export interface Located {
  key: string;
  open(): Runtime;
}

/** The sign of a framework that the test file imports, which nothing outweighs. */
export const IMPORTED = Number.MAX_SAFE_INTEGER;

export interface Runtime {
  /** Runs jobs of one file and reports each once; after an interruption, only those that had ended. */
  run(jobs: Job[], sharesProcess: boolean, report: Report): Promise<void>;
  readonly rider?: Rider | undefined;
  readonly rehearser?: Rehearser | undefined;
  /** These files have been edited, added or removed. Whatever is kept warm must not run their old text. */
  invalidate(files: readonly string[]): void;
  /** Whether a check in `file` could import the package. */
  hasPackage(name: string, file: string): Promise<boolean>;
  /** Of the interpreter and the runner, by name, as far as they are known. */
  versions(): Record<string, string>;
  close(): Promise<void>;
}

/** Takes results from the project's own runner, through a plug-in that speaks model/protocol/ride.ts. */
export interface Rider {
  /** Its plug-in starts only once a file has been compiled. `Runtime.run` is left to say why a file went unheard of. */
  readonly isSilentUnlessBuilt?: true;
  /** False for what the runner would never run, such as a plain function. That goes through `Runtime.run`. */
  collects(file: string, target: CallTarget): boolean | Promise<boolean>;
  /** `env`, changed so that the plug-in loads in every runner of this kind that starts under it. */
  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  /** The command that starts the runner on the jobs' files. The plug-in leaves out the tests that no job names. */
  launch(jobs: Job[], env: NodeJS.ProcessEnv): Launch | Promise<Launch>;
}

export interface FileText {
  /** From the root. */
  file: string;
  text: string;
}

/** Tries a check against edits in memory, in a process that has run others. It is quick, and it is no proof. */
export interface Rehearser {
  serves(target: CallTarget): boolean;
  /** Undefined where only a real run can say how the check ends. */
  run(check: Check, edits: FileText[], timeoutMs: number): Promise<Outcome | undefined>;
}
