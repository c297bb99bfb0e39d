// The result of `msdmd pretense`, as `--format json` prints it.
import type { FileCoverage } from "../../languages/models.js";
import type { Counterexample, FuzzReport } from "../../pretense/index.js";
import type { Span } from "../../model/declaration.js";
import type { ErrorReason, Frame } from "../../model/outcome.js";

export interface ModelFailure {
  kind: Counterexample["kind"];
  /** The whole report, with the shrunk trace. */
  message: string;
  transition?: string;
  expected: string;
  actual: string;
  seed: number;
  replay?: string;
}

export interface ModelResult extends Span {
  /** The variable that holds the witness. */
  id: string;
  /** FAIL where there is a failure, even if an error came after it. */
  outcome: "PASS" | "FAIL" | "ERROR";
  durationMs: number;
  /** Absent where the model did not get far enough to say. */
  fuzzed?: FuzzReport;
  failures: ModelFailure[];
  error?: { reason: ErrorReason; message: string; frames: Frame[] };
  /** What it printed, capped. Kept for an error. */
  output?: string;
}

export interface Coverage {
  ok: boolean;
  required: number;
  /** Rounded down to one decimal; null where nothing was measured. */
  percent: number | null;
  files: FileCoverage[];
}

export interface PretenseReport {
  schemaVersion: 1;
  ok: boolean;
  models: ModelResult[];
  /** Files that may hold a model, and cannot be read or parsed. */
  loadErrors: (Span & { message: string })[];
  coverage?: Coverage;
  notes: string[];
  guidance?: string;
}
