// The audit's result, as `--format json` prints it and the public API returns it.
import type { Declaration } from "./declaration.js";
import type { EvidenceGraph } from "./graph.js";

export interface AuditReport extends Omit<EvidenceGraph, "checks"> {
  schemaVersion: 1;
  /** There is no gap at all. */
  closed: boolean;
  /** The command exits 0. */
  ok: boolean;
  strict: boolean;
  checks: Declaration[];
  /** Contracts per `class`; those without one count as "unclassified". */
  classes: Record<string, number>;
  /** Ids of the contracts that need no witness. */
  deprecated: string[];
}
