// The audit's result, as `--format json` prints it and the public API returns it.
import type { Config } from "../config.js";
import type { Declaration, Span } from "../declaration.js";
import type { EvidenceGraph, Finding } from "../graph.js";

export interface AuditReport extends Omit<EvidenceGraph, "checks"> {
  schemaVersion: 1;
  /** Something is declared, and there is no gap at all, recorded or new. */
  closed: boolean;
  /** The command exits 0. */
  ok: boolean;
  strict: boolean;
  checks: Declaration[];
  /** The setting that says where a test without a CHECKS entry is a gap. */
  undeclared: Config["undeclared"];
  /** Contracts per `class`; those without one count as "unclassified". */
  classes: Record<string, number>;
  /** Ids of the contracts that need no check. */
  deprecated: string[];
  /** What fails the audit without being a gap: a stale baseline line, or a change that `--against` refuses. */
  violations: Finding<string>[];
  /** With `--staged`: the baseline is behind the checks that the commit declares, which does not stop the commit. */
  reminder?: Finding<string>;
  /** With `--against`: the promises whose wording changed. They fail nothing. */
  reworded?: Rewording[];
  against?: Comparison;
}

/** What `--against` compared with. */
export interface Comparison {
  ref: string;
  /** Where this history left `ref`'s. */
  commit: string;
  /** Live contracts in that commit. */
  contracts: number;
  /** Whether it had a baseline. Without one, today's is the first, and cannot have grown. */
  hadBaseline: boolean;
  /** Changes that would have been violations. */
  waived: (Finding<string> & { reason: string })[];
  /** Changes that may lower what is promised or checked, for the reviewer. They fail nothing. */
  listed: Finding<string>[];
  /** What was gained and lost, whether or not it is refused or listed too. */
  changes: ChangeFact[];
  /** Contracts live in both commits, of which the receipts cannot tell whether the rung rose or fell. */
  unknownRungs: number;
}

export interface ChangeFact extends Span {
  kind:
    | `promise-${"added" | "removed"}`
    | `check-${"gained" | "lost"}`
    | `rung-${"rose" | "fell"}`
    | `falsifier-${"added" | "edited" | "removed" | "missed"}`;
  /** The contract or the check. */
  id: string;
  note: string;
}

export interface Rewording extends Span {
  id: string;
  /** The promise on one line: `given: …; then: …`. */
  before: string;
  after: string;
}
