// What the HTML report embeds for its own script. No other tool reads it.
import type { Rung } from "../../../model/rung.js";
import type { CheckState } from "../../../model/reports/status.js";

export interface PageData {
  /** Worst first. */
  contracts: PageContract[];
  /** Each once, however many contracts it proves. */
  checks: PageCheck[];
  gaps: PageGap[];
  modulesWithoutContracts: string[];
}

export interface PageContract {
  id: string;
  /** Names it in links. It is the id, with a number where that is declared twice. */
  key: string;
  file: string;
  line: number;
  rung: Rung | "deprecated";
  fields: Record<string, string>;
  classes: string[];
  requires: string[];
  blockers: string[];
  troubles: Trouble[];
  /** Indexes into the page's checks, worst first. */
  checks: number[];
  /** Indexes into the page's gaps. */
  gaps: number[];
  mutation?: PageMutation;
}

/** Worst first. */
export const TROUBLES = [
  "failing",
  "gap",
  "no check",
  "skipped",
  "stale",
  "not run",
  "missed",
  "inconclusive",
  "blunt",
  "survivors",
] as const;

export type Trouble = (typeof TROUBLES)[number];

export interface PageCheck {
  id: string;
  /** As in `file:line`. */
  span: string;
  call: string;
  state: CheckState;
  trouble?: Trouble;
  /** How its last run ended, and when. */
  ending: string;
  /** Where it ran, or should have. */
  environments: { text: string; state: CheckState }[];
  /** The failure with its trace and output, or the note of a PASS. */
  details: string;
}

export interface PageGap {
  message: string;
  span: string;
  remedy: string;
  baselined: boolean;
}

export interface PageMutation {
  notes: string[];
  groups: { heading: string; edits: PageEdit[] }[];
}

/** A falsifier or a mutant. */
export interface PageEdit {
  /** What became of it. */
  labels: string[];
  title: string;
  remarks: string[];
  changes: { span: string; diff: string }[];
}

/** Where a served page asks for its `ServerState`. */
export const STATE_PATH = "/state";

export interface ServerState {
  /** Changes whenever the report may have. */
  edition: number;
  isRunning: boolean;
}
