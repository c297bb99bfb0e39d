// The result of mutation, for a terminal.
import type { ModuleMutation, MutantResult, MutationReport } from "../../mutation/report.js";
import type { ContractMutation, Mutant, MutationCounts } from "../../model/mutation.js";
import { asText, count, indented, type Paint, plain } from "../../formats/terminal.js";

const INDENT = "     ";
const MOST_SURVIVORS = 3;
const MOST_MESSAGE_LINES = 4;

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
    `${count(mutants.length, "mutant")}: ${countsText(totals)}; ${count(trials.run, "trial")} run${reused}`,
    paint(
      ok ? "green" : "red",
      `${verified.length} of ${count(contracts.length, "contract")} mutation-verified in ${(durationMs / 1000).toFixed(1)} s`,
    ),
  ]);
}

function contractLines(contract: ContractMutation, paint: Paint): string[] {
  const { id, verified, earnedBy, whyNot, survivors, waivers, score, file } = contract;
  const label = verified ? paint("green", "VERIFIED") : paint("red", "NOT VERIFIED");
  const counts =
    contract.files.length > 0
      ? countsText(contract) + (score === undefined ? "" : `; score ${score}%`)
      : file;
  const lines = [`${label}  ${plain(id)}  ${paint("dim", plain(counts))}`];
  if (whyNot) lines.push(...indented(whyNot, INDENT));
  if (earnedBy) {
    const { mutant, check, assertion } = earnedBy;
    const said = indented(assertion.message, `${INDENT}  `).filter(Boolean).slice(0, MOST_MESSAGE_LINES);
    lines.push(
      ...mutantLines(mutant, "killed ", paint),
      INDENT + plain(`by ${check} at ${assertion.file}:${assertion.line}  ${assertion.source}`),
      ...said.map((line) => paint("dim", line)),
    );
  }
  if (!verified) {
    lines.push(
      ...survivors.slice(0, MOST_SURVIVORS).flatMap((each) => mutantLines(each, "survived ", paint)),
    );
    if (survivors.length > MOST_SURVIVORS)
      lines.push(
        `${INDENT}and ${survivors.length - MOST_SURVIVORS} more survivors; --format json lists them`,
      );
  }
  return [
    ...lines,
    ...waivers.map(({ mutant, reason }) => INDENT + plain(`waived ${mutant}: ${reason}`)),
    "",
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

function mutantLines({ id, file, line, operator, diff }: Mutant, verb: string, paint: Paint): string[] {
  return [
    `${INDENT}${verb}${plain(file)}:${line}  ${paint("dim", `${operator} ${id}`)}`,
    ...diff
      .split("\n")
      .map((text) => `${INDENT}  ${paint(text.startsWith("-") ? "red" : "green", plain(text))}`),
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
