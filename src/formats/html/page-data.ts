// Turns a status report into what the page's script shows.
import { type Declaration, listOf, requirementsOf, type Span } from "../../model/declaration.js";
import type { Gap } from "../../model/graph.js";
import type { Mutant } from "../../model/mutation.js";
import {
  type PageCheck,
  type PageContract,
  type PageData,
  type PageMutant,
  type PageMutation,
  type Trouble,
  TROUBLES,
} from "./page/data.js";
import { RUNGS } from "../../model/rung.js";
import type { CheckState, CheckStatus, ContractStatus, StatusReport } from "../../model/status-report.js";
import { abridged } from "../digest.js";
import { detailLines } from "../../commands/run/text.js";
import { indented, plain } from "../terminal.js";

const LONGEST_DETAILS = 100_000;
/** For all checks together, so that thousands of long failures still make a page that opens. */
const ROOM_FOR_DETAILS = 20_000_000;

const TROUBLE_OF: Partial<Record<CheckState, Trouble>> = {
  failed: "failing",
  errored: "failing",
  skipped: "skipped",
  denied: "skipped",
  stale: "stale",
  "not-run": "not run",
};

export type GapFinder = (declarations: Declaration[]) => Gap[];

export function pageData(report: StatusReport, gapsTouching: GapFinder): PageData {
  const checks = report.checks.toSorted((a, b) => rankOf(TROUBLE_OF[a.state]) - rankOf(TROUBLE_OF[b.state]));
  const indexes = new Map(checks.map((check, index) => [placeOf(check), index]));
  const failures = checks.filter(({ last }) => last && last.outcome !== "PASS").length;
  const longest = Math.min(LONGEST_DETAILS, ROOM_FOR_DETAILS / failures);
  const order = [...RUNGS, "deprecated"];
  return {
    contracts: report.contracts
      .map((contract) => pageContract(contract, indexes, gapsTouching))
      .sort(
        (a, b) =>
          rankOf(a.troubles[0]) - rankOf(b.troubles[0]) || order.indexOf(a.rung) - order.indexOf(b.rung),
      ),
    checks: checks.map((check) => pageCheck(check, longest)),
    gaps: report.gaps
      .map((gap) => ({
        message: plain(gap.message),
        place: placeOf(gap),
        remedy: plain(gap.remedy),
        baselined: gap.baselined === true,
      }))
      .sort((a, b) => Number(a.baselined) - Number(b.baselined)),
    modulesWithoutContracts: report.modulesWithoutContracts.map(plain),
  };
}

/** As in `2031-04-09 16:20 UTC`. */
export function minuteOf(isoTime: string): string {
  return `${plain(isoTime).slice(0, 16).replace("T", " ")} UTC`;
}

function pageContract(
  contract: ContractStatus,
  indexes: Map<string, number>,
  gapsTouching: GapFinder,
): PageContract {
  const { id, file, line, fields, deprecated, witnesses, mutation } = contract;
  const found = new Set(witnesses.map(({ state }) => TROUBLE_OF[state]));
  if (gapsTouching([contract, ...witnesses]).some(({ kind }) => kind !== "unproven-contract"))
    found.add("gap");
  if (witnesses.length === 0 && !deprecated) found.add("no witness");
  if (mutation?.survivors.length && mutation.stale === undefined) found.add("survivors");
  return {
    id: plain(id),
    file: plain(file),
    line,
    rung: deprecated ? "deprecated" : contract.rung,
    fields: Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, plain(value)])),
    classes: listOf(fields["class"] || "unclassified").map(plain),
    requires: requirementsOf(contract).map(plain),
    blockers: contract.blockers.map(plain),
    troubles: TROUBLES.filter((trouble) => found.has(trouble)),
    witnesses: witnesses.map((check) => indexes.get(placeOf(check))!).sort((a, b) => a - b),
    mutation: mutation && pageMutation(mutation),
  };
}

function pageCheck(check: CheckStatus, longestDetails: number): PageCheck {
  const { id, fields, state, last } = check;
  const details = last ? detailLines(last, new Map()).map((line) => line.replace(/^ {5}/, "")) : [];
  const ending =
    last && `${last.outcome}${last.reason && ` (${last.reason})`} on ${minuteOf(last.recordedAt)}`;
  return {
    id: plain(id),
    place: placeOf(check),
    call: plain(fields["call"] ?? ""),
    state,
    note: plain(
      last?.stale === undefined ? (ending ?? "") : `${ending}, which no longer counts: ${last.stale}`,
    ),
    details: abridged(details, longestDetails),
  };
}

function pageMutation(mutation: NonNullable<ContractStatus["mutation"]>): PageMutation {
  const { killed, survived, crashed, timedOut, unreached, invalid, waived, score, earnedBy, stale } =
    mutation;
  const others = Object.entries({ crashed, "timed out": timedOut, unreached, invalid, waived });
  const counts = [["killed", killed], ["survived", survived], ...others.filter(([, number]) => number > 0)];
  const notes = [
    stale !== undefined && `This verdict no longer counts: ${stale}`,
    counts.map(([name, number]) => `${number} ${name}`).join(", ") +
      (score === undefined ? "" : `; score ${Math.floor(score)}%`) +
      (mutation.complete ? "" : "; not every mutant was tried"),
    mutation.whyNot,
    ...mutation.waivers.map(({ mutant, reason }) => `${mutant} is waived: ${reason}`),
  ];
  return {
    notes: notes.flatMap((note) => (note ? plain(note) : [])),
    earnedBy:
      earnedBy &&
      pageMutant(earnedBy.mutant, `noticed by ${earnedBy.check} at ${placeOf(earnedBy.assertion)}`),
    survivors: mutation.survivors.map((mutant) => pageMutant(mutant, mutant.id)),
  };
}

function pageMutant(mutant: Mutant, remark: string): PageMutant {
  return {
    caption: plain(`${placeOf(mutant)} · ${mutant.operator} · ${remark}`),
    diff: indented(abridged([mutant.diff], 2000), ""),
  };
}

function rankOf(trouble: Trouble | undefined): number {
  return trouble ? TROUBLES.indexOf(trouble) : TROUBLES.length;
}

function placeOf({ file, line }: Span): string {
  return plain(`${file}:${line}`);
}
