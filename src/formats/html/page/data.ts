// What the HTML report embeds for its own script. No other tool reads it. All its text is plain already.
import type { Rung } from "../../../model/rung.js";
import type { CheckState } from "../../../model/status-report.js";

export interface PageData {
  /** Worst first. */
  contracts: PageContract[];
  /** Each once, however many contracts it proves. */
  checks: PageCheck[];
  gaps: { message: string; place: string; remedy: string; baselined: boolean }[];
  modulesWithoutContracts: string[];
}

export interface PageContract {
  id: string;
  file: string;
  line: number;
  rung: Rung | "deprecated";
  fields: Record<string, string>;
  classes: string[];
  requires: string[];
  blockers: string[];
  troubles: Trouble[];
  /** Indexes into `checks`, worst first. */
  witnesses: number[];
  mutation?: PageMutation;
}

/** Worst first. */
export const TROUBLES = ["failing", "gap", "no witness", "skipped", "stale", "not run", "survivors"] as const;

export type Trouble = (typeof TROUBLES)[number];

export interface PageCheck {
  id: string;
  place: string;
  call: string;
  state: CheckState;
  /** How its last run ended, and when. */
  note: string;
  /** The failure, with its trace and output. */
  details: string;
}

export interface PageMutation {
  notes: string[];
  earnedBy?: PageMutant;
  survivors: PageMutant[];
}

export interface PageMutant {
  caption: string;
  diff: string[];
}
