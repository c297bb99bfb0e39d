// The checked-in list of gaps that a project has accepted for now.
import type { Gap, GapKind } from "./graph.js";

export const BASELINE_FILE = "msdmd.baseline";

export interface Baseline {
  /** The comment lines that open the file. */
  heading: string[];
  entries: BaselineEntry[];
  /** The comment lines that end it. */
  footing: string[];
  lineEnd: string;
}

export interface GapIdentity {
  kind: GapKind;
  /** What tells this gap from others of its kind, wherever it moves within its file. */
  names: string[];
}

export interface BaselineEntry extends GapIdentity {
  reason: string;
  /** The comment lines directly above it. */
  comments: string[];
  /** In the baseline as it was read; 0 for an entry that is not written yet. */
  line: number;
}

/** The result of `msdmd baseline`. */
export interface BaselineReport {
  schemaVersion: 1;
  /** The audit now has no gap to fail on. */
  ok: boolean;
  file: string;
  /** Lines, without their reasons. */
  added: string[];
  removed: string[];
  /** Those of the added and removed lines that are one test, retitled or moved. */
  carried: { from: string; to: string }[];
  recorded: number;
  /** Those that cannot be recorded and, under `--prune`, those that are new. */
  unrecorded: Gap[];
}
