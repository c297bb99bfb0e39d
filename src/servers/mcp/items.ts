// Makes the items of the tools' results from msdmd's reports, and puts the worst first.
import type { z } from "zod";
import type { AuditReport } from "../../model/reports/audit.js";
import { environmentText } from "../../model/environment.js";
import type { Finding } from "../../model/graph.js";
import type { ContractMutation, FalsifierResult } from "../../model/mutation.js";
import { RUNGS } from "../../model/rung.js";
import type { CheckResult } from "../../model/reports/run.js";
import type { CheckState, CheckStatus, ContractStatus } from "../../model/reports/status.js";
import { MOST_NESTED, worstFirst } from "./paging.js";
import type { Schemas } from "./schemas.js";

const STATES_WORST_FIRST: CheckState[] = [
  "failed",
  "errored",
  "skipped",
  "stale",
  "not-run",
  "denied",
  "waived",
  "passed",
  "deprecated",
];
/** With these, what a file declares is itself in doubt, and the other gaps may be their echo. */
const HIDING_KINDS = ["malformed-block", "unreadable-file", "duplicate-id"];

type ResultItem<Name extends keyof Schemas> = z.input<Schemas[Name]>;

export function findingsOf({
  gaps,
  violations,
  warnings,
}: Pick<AuditReport, "gaps" | "violations" | "warnings">): ResultItem<"finding">[] {
  const as = (severity: ResultItem<"finding">["severity"], all: Finding<string>[]): ResultItem<"finding">[] =>
    all.map((each) => ({ ...each, severity }));
  const open = gaps.filter(({ baselined }) => !baselined);
  return [
    ...as(
      "gap",
      worstFirst(open, [true, false], ({ kind }) => HIDING_KINDS.includes(kind)),
    ),
    ...as("violation", violations),
    ...as("warning", warnings),
    ...as(
      "baselined",
      gaps.filter(({ baselined }) => baselined),
    ),
  ];
}

export function resultOf(result: CheckResult & { stale?: string }): ResultItem<"result"> {
  const { id, file, line, outcome, reason, message, expected, actual, frames, stale } = result;
  return {
    id,
    file,
    line,
    outcome,
    reason: reason || undefined,
    message: message || undefined,
    expected,
    actual,
    at: frames?.[0],
    stale,
  };
}

export function checkOf({
  id,
  file,
  line,
  fields,
  state,
  environments,
  note,
}: CheckStatus): ResultItem<"check"> {
  const worst = environments && worstFirst(environments, STATES_WORST_FIRST, (each) => each.state);
  const listed = worst
    ?.slice(0, MOST_NESTED)
    .map((each) => ({ environment: environmentText(each), state: each.state }));
  return { id, file, line, call: fields["call"], state, environments: listed, note };
}

export function worstChecksFirst(checks: CheckStatus[]): CheckStatus[] {
  return worstFirst(checks, STATES_WORST_FIRST, ({ state }) => state);
}

export function contractOf({
  id,
  file,
  line,
  fields,
  rung,
  deprecated,
  blockers,
}: ContractStatus): ResultItem<"contract"> {
  const promise = { given: fields["given"], then: fields["then"] };
  return {
    id,
    file,
    line,
    ...promise,
    rung,
    ...(deprecated && { deprecated }),
    blockers: blockers.slice(0, MOST_NESTED),
  };
}

export function worstContractsFirst(contracts: ContractStatus[]): ContractStatus[] {
  const isFailing = ({ witnesses }: ContractStatus): boolean =>
    witnesses.some(({ state }) => state === "failed" || state === "errored");
  return worstFirst(contracts, ["failing", ...RUNGS, "deprecated"], (each) =>
    each.deprecated ? "deprecated" : isFailing(each) ? "failing" : each.rung,
  );
}

export function falsifierOf(result: FalsifierResult): ResultItem<"falsifier"> {
  const { file, line, why, status, changes } = result;
  const said =
    result.status === "caught" ? { check: result.check, blunt: result.blunt } : { message: result.message };
  return { file, line, why, status, ...said, diff: changes.map(({ diff }) => diff).join("\n") };
}

export function verdictOf(verdict: ContractMutation & { stale?: string }): ResultItem<"verdict"> {
  const { id, verified, whyNot, stale, falsifiers = [] } = verdict;
  const worst = worstFirst(falsifiers, ["missed", "inconclusive", "caught"], ({ status }) => status);
  return {
    id,
    verified: verified && stale === undefined,
    whyNot,
    stale,
    falsifiers: worst.slice(0, MOST_NESTED).map(falsifierOf),
  };
}
