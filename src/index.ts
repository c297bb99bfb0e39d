// The public API. Whatever is exported here is kept working in every later release.
import type { AuditReport } from "./model/reports/audit.js";
import type { RunReport } from "./model/reports/run.js";
import type { AuditOptions } from "./session/audit.js";
import type { RunOptions } from "./session/run/options.js";
import { Session } from "./session/session.js";

export type { AuditReport } from "./model/reports/audit.js";
export type { Declaration } from "./model/declaration.js";
export type { Gap, GapKind, Warning } from "./model/graph.js";
export { parse, type ParseOptions } from "./parser/parse.js";
export type { AuditOptions } from "./session/audit.js";
export type { CheckResult, RunEvent, RunReport } from "./model/reports/run.js";
export type { RunOptions } from "./session/run/options.js";

/** Reconciles CONTRACTS with CHECKS, executing nothing. Rejects where the command would exit 2. */
export async function audit(options: AuditOptions = {}): Promise<AuditReport> {
  return Session.open(options.root).audit(options);
}

/** Audits, runs the checks, and writes a receipt. Rejects where the command would exit 2. */
export async function run(options: RunOptions = {}): Promise<RunReport> {
  return Session.open(options.root).run(options);
}
