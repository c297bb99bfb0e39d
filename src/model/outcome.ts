// How a check ended.
import type { Span } from "./declaration.js";

export type ErrorReason =
  | "exception"
  | "load"
  | "timeout"
  | "crash"
  | "requires"
  | "returned-value"
  | "not-run"
  | "flaky"
  | "unsupported";

export type SkipReason = "deprecated" | "skipped" | "denied";

export interface Frame extends Span {
  function?: string;
  /** The text of that line. */
  source?: string;
}

/** What raised an error, which decides whether the failure catches an edit. docs/mutation.md has the rule. */
export interface Origin {
  /**
   * "Class: message", where the language, its standard library or the system raised the error by itself, as for an
   * unknown name or a missing file. An assertion is never a slip, and nor is what a statement of the project or of an
   * installed package throws.
   */
  slip?: string;
  /** The slip that this error was raised in place of: its cause, or what an assertion found where it wanted none. */
  slipBehind?: string;
  /** The innermost frame, before the frames were cut down to the project's own, was not the project's. */
  isFromLibrary?: true;
  /** A type checker reported it, so no code had to run. */
  isFromCompiler?: true;
}

export interface Thrown extends Origin {
  /** The error's class. */
  name?: string;
  message: string;
  /** The project's own frames, innermost first. */
  frames: Frame[];
}

export interface AssertionDetail extends Thrown {
  expected?: string;
  actual?: string;
  /** The framework called it a failure, as with a failed subtest, but an exception caused it and no assertion did. */
  byException?: true;
}

/** The exception that left a check's own body. */
export interface ThrownClass extends Origin {
  /** The name of its own class, and not of a base class. */
  name: string;
}

export type Outcome =
  /** The `note` says what a pass leaves out, such as the cases that were skipped. */
  | { status: "PASS"; note?: string }
  | { status: "FAIL"; assertion: AssertionDetail }
  | { status: "ERROR"; reason: ErrorReason; message: string; frames?: Frame[]; thrown?: ThrownClass }
  /** A case that `isExpectedFailure` is known to be broken, so the passing cases beside it do not excuse it. */
  | { status: "SKIP"; reason: SkipReason; message: string; isExpectedFailure?: true };

/** What a check was seen to depend on. Paths are relative to the root. */
export interface Observed {
  /** Loaded, read or looked for. */
  read: string[];
  /** Folders whose entries were listed. */
  listed: string[];
  written: string[];
  /** Absolute: the folders in which the runtime looked for modules, and the installed packages that it loaded. */
  searched?: string[];
  installed?: string[];
  /** Of the files in `read`: each `changedAt` that was reported. */
  stamps?: Record<string, number[]>;
  /** Of the files in `read`, as they were when msdmd heard of the first read. */
  fingerprints?: Record<string, Fingerprint>;
  /** It started a subprocess, or could not be watched, so any file may matter. */
  everything: boolean;
}

export interface Fingerprint {
  changedAt: number;
  content: string;
}

/** The first of the worst. There has to be at least one. */
export function worstOf(outcomes: Outcome[]): Outcome {
  return outcomes.reduce((worst, each) => (severityOf(each) > severityOf(worst) ? each : worst));
}

/** A pass that has something to say comes before a plain one, so that its note is not lost. */
function severityOf(outcome: Outcome): number {
  return (
    ["PASS", "SKIP", "ERROR", "FAIL"].indexOf(outcome.status) +
    (outcome.status === "PASS" && outcome.note ? 0.5 : 0)
  );
}

export function mergeObserved(all: Observed[]): Observed {
  const union = (how: "read" | "listed" | "written" | "searched" | "installed"): string[] =>
    [...new Set(all.flatMap((each) => each[how] ?? []))].sort();
  const stamps: Record<string, number[]> = Object.create(null) as Record<string, number[]>;
  for (const [path, own] of all.flatMap((each) => Object.entries(each.stamps ?? {})))
    stamps[path] = [...new Set([...(stamps[path] ?? []), ...own])];
  return {
    read: union("read"),
    listed: union("listed"),
    written: union("written"),
    searched: union("searched"),
    installed: union("installed"),
    stamps,
    fingerprints: Object.fromEntries(all.flatMap(({ fingerprints = {} }) => Object.entries(fingerprints))),
    everything: all.some(({ everything }) => everything),
  };
}
