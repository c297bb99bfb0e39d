// The result of `msdmd init`.
import type { Gap } from "../../model/graph.js";

export type CiService = "github" | "gitlab";

export interface InitReport {
  schemaVersion: 1;
  /** With these steps taken, the audit has no gap to fail on. */
  ok: boolean;
  written: boolean;
  languages: string[];
  frameworks: string[];
  contracts: number;
  checks: number;
  steps: InitStep[];
  unrecorded: Gap[];
}

export interface InitStep {
  /** `manual` is left to the user; `keep` is in place already. */
  action: "create" | "extend" | "keep" | "manual";
  /** From the root. */
  file: string;
  note: string;
  /** What is written, or for the user to add. */
  lines: string[];
}
