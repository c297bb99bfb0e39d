// The user's job: audit.
import type { AuditReport } from "../model/audit-report.js";
import { type Declaration, isDeprecated, listOf } from "../model/declaration.js";
import { openProject, type Project, requireDeclarations } from "./project.js";

export interface AuditOptions {
  /** Default: the nearest folder upward with msdmd.json, else the git root, else the working directory. */
  root?: string | undefined;
  /** Fail on warnings and on modules without contracts too. */
  strict?: boolean | undefined;
}

/** Reconciles CONTRACTS with CHECKS, executing nothing. Rejects where the command would exit 2. */
export async function audit(options: AuditOptions = {}): Promise<AuditReport> {
  return auditProject(await openProject(options.root), options);
}

export function auditProject(project: Project, { strict = false }: AuditOptions): AuditReport {
  requireDeclarations(project);
  const { contracts, checks, gaps, warnings, modulesWithoutContracts, excusedTests } = project.graph;
  const closed = gaps.length === 0;
  return {
    schemaVersion: 1,
    closed,
    ok: closed && !(strict && warnings.length + modulesWithoutContracts.length > 0),
    strict,
    contracts,
    checks: checks.map(({ id, file, line, fields }) => ({ id, file, line, fields })),
    gaps,
    warnings,
    modulesWithoutContracts,
    excusedTests,
    classes: countClasses(contracts),
    deprecated: contracts.filter(isDeprecated).map(({ id }) => id),
    violations: [],
  };
}

function countClasses(contracts: Declaration[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { fields } of contracts) {
    for (const name of listOf(fields["class"] || "unclassified"))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}
