// Which rungs rose or fell since an earlier commit, and which falsifiers are missed, as far as the receipts show.
import { factOf } from "../../audit/against/differences.js";
import type { LatestResults } from "../../evidence/latest-results.js";
import { provesOnly } from "../../evidence/results.js";
import { contractStatuses } from "../../evidence/rungs.js";
import type { ChangeFact } from "../../model/reports/audit.js";
import { isDeprecated } from "../../model/declaration.js";
import { isBelow, type Rung, RUNGS } from "../../model/rung.js";
import type { CheckStatus, ContractStatus } from "../../model/reports/status.js";
import type { Project } from "../reading/project.js";

export interface JudgedVersion {
  project: Project;
  /** Undefined where no receipt can speak for these files. */
  results: LatestResults | undefined;
}

/** A contract's rung lies between what its results earn, and what running the checks that have none could earn. */
interface RungRange {
  status: ContractStatus;
  highest: Rung;
}

export function rungChanges(
  before: JudgedVersion,
  now: JudgedVersion,
): { facts: ChangeFact[]; unknown: number } {
  const earlier = rangesOf(before);
  const facts: ChangeFact[] = [];
  let unknown = 0;
  for (const [id, is] of rangesOf(now)) {
    const was = earlier.get(id);
    const wereMissed = missedBy(was?.status).map(({ why }) => why);
    for (const missed of missedBy(is.status).filter(({ why }) => !wereMissed.includes(why)))
      facts.push(factOf("falsifier-missed", { ...missed, id }, missed.why));
    if (!was) continue;
    const [from, to] = [was.status.rung, is.status.rung];
    if (isBelow(was.highest, to)) facts.push(factOf("rung-rose", is.status, `from [${from}] to [${to}]`));
    else if (isBelow(is.highest, from))
      facts.push(factOf("rung-fell", is.status, `from [${from}] to [${to}]: ${is.status.blockers[0]}`));
    else if (from !== was.highest || to !== is.highest) unknown++;
  }
  return { facts, unknown };
}

function rangesOf({
  project: { graph, config, falsifiers },
  results,
}: JudgedVersion): Map<string, RungRange> {
  const retired = new Set(graph.contracts.filter(isDeprecated).map(({ id }) => id));
  const checks = graph.checks.map((check): CheckStatus => ({
    ...check,
    ...(provesOnly(check, retired)
      ? { state: "deprecated" }
      : (results?.resultOf(check) ?? { state: "not-run" })),
  }));
  const statusesWith = (judged: CheckStatus[]): ContractStatus[] =>
    contractStatuses({
      ...graph,
      checks: judged,
      config,
      falsifiers,
      mutationOf: (id) => results?.mutationOf(id),
    });
  const hoped = statusesWith(
    checks.map((check) =>
      ["stale", "not-run", "denied"].includes(check.state) ? { ...check, state: "passed" } : check,
    ),
  );
  return new Map(
    statusesWith(checks).flatMap((status, at) =>
      status.deprecated
        ? []
        : [[status.id, { status, highest: hoped[at]!.rung === status.rung ? status.rung : RUNGS[2] }]],
    ),
  );
}

function missedBy(status: ContractStatus | undefined): { why: string; file: string; line: number }[] {
  const verdict = status?.mutation;
  return verdict?.stale === undefined
    ? (verdict?.falsifiers ?? []).filter((each) => each.status === "missed")
    : [];
}
