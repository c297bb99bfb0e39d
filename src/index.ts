// The public API. Whatever is exported here is kept working in every later release.
export type { AuditReport } from "./model/audit-report.js";
export type { Declaration } from "./model/declaration.js";
export type { Gap, GapKind, Warning } from "./model/graph.js";
export { parse, type ParseOptions } from "./parser/parse.js";
export { audit, type AuditOptions } from "./workflows/audit.js";
export type { CheckResult, RunEvent, RunReport } from "./model/run-report.js";
export { run, type RunOptions } from "./workflows/run.js";
