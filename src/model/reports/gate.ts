// The gate's verdict on a change, as `--format json` prints it.
import type { Span } from "../declaration.js";
import type { Finding } from "../graph.js";
import type { Totals } from "./run.js";

export interface GateReport {
  schemaVersion: 1;
  /** The command exits 0. */
  ok: boolean;
  verdict: "passed" | "approved" | "needs-approval" | "failed";
  /** `commit` is where this history left `ref`'s. */
  base: { ref: string; commit: string };
  /** What fails on its own merits. No approval lets it through. */
  failures: GateItem[];
  /** What promises or checks less than the base did. Null where nothing does. */
  approval: { digest: string; approved: boolean; items: GateItem[] } | null;
  /** What a reviewer should know, and need not decide. */
  listed: GateItem[];
  /** Of the change's own checks. */
  totals: Totals;
  /** `tried` counts the change's own and the base's. The change can affect none of the `unaffected`. */
  falsifiers: { tried: number; caught: number; unaffected: number };
  durationMs: number;
  interrupted: boolean;
  notes: string[];
}

export interface GateItem extends Finding<string> {
  /** The promises at stake, in the base's words where it had them. */
  promises: { id: string; wording: string }[];
  /** Of a falsifier that is not caught: the lines before and after, each behind "- " or "+ ". */
  edits?: (Span & { diff: string })[];
  /** What a check or a trial said. It may span lines. */
  said?: string;
}
