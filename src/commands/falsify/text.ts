// The results of `msdmd falsify`, for a terminal.
import { asText, capped, count, indented, type Paint, plain } from "../../formats/terminal.js";
import { shellWord } from "../../model/falsifier-advice.js";
import { falsifierLines, INDENT, mutantLines } from "../mutate/evidence-text.js";
import type { FalsifyReport, RefreshReport, SuggestionReport } from "./report.js";

export function falsifyText(
  { id, recorded, falsifier, contract, revert, notes }: FalsifyReport,
  paint: Paint,
): string {
  const verdict = contract?.verified ? paint("green", "VERIFIED") : paint("red", "NOT VERIFIED");
  const revertLines = [
    paint("yellow", "The working tree still holds the edit. Revert it, then record the verdict:"),
    INDENT +
      plain(`git restore -- ${revert.map(shellWord).join(" ")} && msdmd mutate --quick ${shellWord(id)}`),
  ];
  return asText([
    plain(`recorded in ${recorded.file}:${recorded.line}`),
    ...(falsifier ? falsifierLines(falsifier, paint) : ["interrupted before it was tried"]),
    ...(contract
      ? [`${verdict}  ${plain(id)}  ${paint("dim", count(contract.falsifiers!.length, "falsifier"))}`]
      : []),
    ...(contract?.whyNot ? indented(contract.whyNot, INDENT) : []),
    ...notes.map(plain),
    ...(revert.length > 0 ? revertLines : []),
  ]);
}

export function suggestionText(
  { id, candidates, notes }: SuggestionReport,
  paint: Paint,
  verbose: boolean,
): string {
  const advice = [
    "Choose one only if it breaks this promise, whatever the checks made of it, and record it:",
    INDENT + plain(`msdmd falsify ${shellWord(id)} --mutant MUTANT_ID --why TEXT`),
  ];
  return asText([
    ...capped(candidates, (each) => mutantLines(each, `${each.status} `, paint), verbose, "candidate"),
    ...notes.map(plain),
    ...(candidates.length > 0 ? advice : []),
  ]);
}

export function refreshText({ refreshed, left }: RefreshReport, paint: Paint): string {
  return asText([
    ...refreshed.map(
      ({ id, anchor }) =>
        `${paint("green", "REFRESHED")}  ${plain(`${id}  at ${anchor.file}:${anchor.line}`)}`,
    ),
    ...left.flatMap(({ file, line, message }) => [
      `${paint("red", "LEFT")}  ${plain(message)}`,
      INDENT + plain(`${file}:${line}  rewrite the entry, so that it breaks the promise in today's code`),
    ]),
    `${count(refreshed.length, "edit")} re-anchored, ${count(left.length, "falsifier")} left${refreshed.length > 0 ? "; `msdmd mutate --quick` tries them" : ""}`,
  ]);
}
