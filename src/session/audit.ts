// The user's job: audit.
import { matchBaseline, staleViolation } from "../audit/baseline/match.js";
import type { AuditReport } from "../model/reports/audit.js";
import { type Declaration, isDeprecated, listOf } from "../model/declaration.js";
import type { ChangesSince } from "./against/changes.js";
import { type Project, requireDeclarations } from "./reading/project.js";
import { readBaseline } from "./stored-baseline.js";

export interface AuditOptions {
  /** Default: the nearest folder upward with msdmd.json, else the git root, else the working directory. */
  root?: string | undefined;
  /** Fail on warnings and on modules without contracts too. */
  strict?: boolean | undefined;
  /** Judge what git's index holds, in place of the working tree. */
  staged?: boolean | undefined;
  /** A git revision: also fail on what has weakened the project's promises since. */
  against?: string | undefined;
}

/** `workingProject` is not asked for where the index is what is judged. */
export async function audit(
  root: string,
  workingProject: () => Promise<Project>,
  options: AuditOptions,
): Promise<AuditReport> {
  const { strict = false, against } = options;
  const staged = options.staged ? await import("./staged.js") : undefined;
  const project = await (staged ? staged.readStagedProject(root) : workingProject());
  const changes =
    against === undefined
      ? undefined
      : await (await import("./against/changes.js")).changesSince(against, project, !!staged);
  const judge = (): AuditReport => reportOn(project, strict, changes);
  return staged ? staged.judgeStaged(project, judge) : judge();
}

export function auditProject(
  project: Project,
  { strict = false }: Pick<AuditOptions, "strict">,
): AuditReport {
  return reportOn(project, strict, undefined);
}

function reportOn(project: Project, strict: boolean, changes: ChangesSince | undefined): AuditReport {
  const baseline = readBaseline(project.tree, "refuse");
  const { undeclared } = project.config;
  // A baseline, or the choice to start small, shows that an empty project is meant, and is no wrong --root.
  if (!baseline && undeclared !== "none" && !changes?.violations.length) requireDeclarations(project);
  const { contracts, checks, warnings, modulesWithoutContracts, excusedTests } = project.graph;
  const { gaps, stale } = baseline
    ? matchBaseline(project.graph.gaps, baseline)
    : { gaps: project.graph.gaps, stale: [] };
  const violations = [...stale.map(staleViolation), ...(changes?.violations ?? [])];
  const failsStrict = strict && warnings.length + modulesWithoutContracts.length > 0;
  return {
    schemaVersion: 1,
    closed: gaps.length === 0 && contracts.length + checks.length > 0,
    ok: gaps.every(({ baselined }) => baselined) && violations.length === 0 && !failsStrict,
    strict,
    contracts,
    checks: checks.map(({ id, file, line, fields }) => ({ id, file, line, fields })),
    gaps,
    warnings,
    modulesWithoutContracts,
    excusedTests,
    undeclared,
    classes: countClasses(contracts),
    deprecated: contracts.filter(isDeprecated).map(({ id }) => id),
    violations,
    ...(changes && { reworded: changes.reworded, against: changes.against }),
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
