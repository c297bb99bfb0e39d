// The audit's result: contracts, checks, and whatever keeps the two lists from matching.
import type { Declaration, Span } from "./declaration.js";
import type { Registration } from "./source.js";

export type GapKind =
  | "unproven-contract"
  | "unknown-contract"
  | "unresolved-call"
  | "undeclared-check"
  | "missing-field"
  | "invalid-field"
  | "duplicate-id"
  | "malformed-block"
  | "unknown-requirement"
  | "requirement-cycle"
  | "call-in-contract"
  | "unreadable-file"
  | "stale-falsifier"
  | "malformed-falsifier";

export type WarningKind =
  "unread-field" | "id-style" | "contracts-in-test-file" | "unknown-value" | "ignored-line" | "no-outline";

export interface Finding<Kind extends string> extends Span {
  kind: Kind;
  /** The contract or check; for an undeclared check its name; for a fault of a whole file, the file. */
  id: string;
  /** Tells apart findings of one kind on one id: the field, or the id that was named. */
  detail?: string;
  message: string;
  remedy: string;
}

export interface Gap extends Finding<GapKind> {
  /** Recorded in the baseline: it fails nothing, but the graph is not closed. */
  baselined?: true;
}

export type Warning = Finding<WarningKind>;

/** What a `call` resolved to. */
export type CallTarget =
  | { type: "function"; name: string; binding: string; framework?: string }
  | { type: "registration"; name: string; registration: Registration; framework: string }
  /** Every test inside a `describe` or a class. A null in the path stands for a title that is computed. */
  | { type: "suite"; name: string; path: (string | null)[]; line: number; floats?: true; framework?: string };

export interface Check extends Declaration {
  /** Absent when the call does not resolve. */
  target?: CallTarget;
}

export interface EvidenceGraph {
  contracts: Declaration[];
  checks: Check[];
  gaps: Gap[];
  warnings: Warning[];
  modulesWithoutContracts: string[];
  /** Undeclared tests that configuration excuses: those in `harness` files, and those in files with no CHECKS. */
  excusedTests: { harness: number; undeclared: number };
}

export function bySpan(a: Span, b: Span): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
}
