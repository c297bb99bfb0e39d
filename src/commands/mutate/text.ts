// The result of mutation, for a terminal.
import type { ModuleMutation, MutantResult, MutationReport } from "../../mutation/report.js";
import type { ContractMutation, MutationCounts } from "../../model/mutation.js";
import { asText, count, indented, type Paint, plain } from "../../formats/terminal.js";
import { falsifierLines, INDENT, mutantLines } from "./evidence-text.js";

export function mutationText(report: MutationReport, paint: Paint): string {
  const { contracts, mutants, modules, totals, trials, durationMs, notes, ok } = report;
  const byId = new Map(mutants.map((mutant) => [mutant.id, mutant]));
  const verified = contracts.filter((each) => each.verified);
  const reused = trials.reused > 0 ? `, ${trials.reused} remembered from an earlier run` : "";
  return asText([
    ...modules.flatMap((module) => moduleLines(module, byId, paint)),
    // What needs work comes last, next to the summary, where a reader looks first.
    ...[...verified, ...contracts.filter((each) => !each.verified)].flatMap((each) =>
      contractLines(each, paint),
    ),
    ...notes.map(plain),
    ...falsifierSummary(report),
    ...(mutants.length > 0
      ? [
          `${count(mutants.length, "mutant")}: ${countsText(totals)}; ${count(trials.run, "trial")} run${reused}`,
        ]
      : []),
    paint(
      ok ? "green" : "red",
      `${verified.length} of ${count(contracts.length, "contract")} mutation-verified in ${(durationMs / 1000).toFixed(1)} s`,
    ),
  ]);
}

function contractLines(contract: ContractMutation, paint: Paint): string[] {
  const { id, verified, falsifiers = [], whyNot, waivers, score, file } = contract;
  const label = verified ? paint("green", "VERIFIED") : paint("red", "NOT VERIFIED");
  const { killed, crashed, timedOut, survived, unreached, invalid, waived } = contract;
  const hasMutants = killed + crashed + timedOut + survived + unreached + invalid + waived > 0;
  const counts = hasMutants ? countsText(contract) + (score === undefined ? "" : `; score ${score}%`) : file;
  return [
    `${label}  ${plain(id)}  ${paint("dim", plain(counts))}`,
    ...(whyNot ? indented(whyNot, INDENT) : []),
    ...falsifiers.flatMap((each) => falsifierLines(each, paint)),
    ...waivers.map(({ mutant, reason }) => INDENT + plain(`waived ${mutant}: ${reason}`)),
    "",
  ];
}

function falsifierSummary({ contracts, runs }: MutationReport): string[] {
  const results = contracts.flatMap(({ falsifiers = [] }) => falsifiers);
  if (results.length === 0) return [];
  const those = (status: string): number => results.filter((each) => each.status === status).length;
  const blunt = results.filter((each) => each.status === "caught" && each.blunt !== undefined).length;
  const fates = `${those("caught")} caught${blunt > 0 ? ` (${blunt} blunt)` : ""}, ${those("missed")} missed, ${those("inconclusive")} inconclusive`;
  const own = count(runs.clean + runs.falsifiers + runs.controls, "run");
  return [
    `${count(results.length, "falsifier")}: ${fates}; ${own} of their checks, ${runs.neighbours} of neighbouring checks`,
  ];
}

function moduleLines(
  { file, unnoticed, unreached }: ModuleMutation,
  byId: Map<string, MutantResult>,
  paint: Paint,
): string[] {
  if (unnoticed.length + unreached.length === 0) return [];
  const lines = unreached.map((id) => byId.get(id)!.line);
  return [
    `${paint("yellow", "UNPROTECTED")}  ${plain(file)}  ${paint("dim", `${count(unnoticed.length, "mutant")} that no check noticed, ${unreached.length} that none reached`)}`,
    ...unnoticed.flatMap((id) => mutantLines(byId.get(id)!, "", paint)),
    ...(lines.length > 0 ? [`${INDENT}not reached, in lines ${rangesOf(lines)}`] : []),
    "",
  ];
}

function countsText({
  killed,
  crashed,
  timedOut,
  survived,
  unreached,
  invalid,
  waived,
}: MutationCounts): string {
  const rest = Object.entries({ crashed, "timed out": timedOut, unreached, invalid, waived });
  return [
    `${killed} killed`,
    `${survived} survived`,
    ...rest.flatMap(([name, number]) => (number > 0 ? `${number} ${name}` : [])),
  ].join(", ");
}

/** `lines` is sorted. */
function rangesOf(lines: number[]): string {
  const ranges: [number, number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last && line <= last[1] + 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
}
