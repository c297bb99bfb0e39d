// The results of `msdmd falsify`, for a terminal.
import { PREFIX } from "../../audit/calls/resolution.js";
import { asText, capped, count, indented, type Paint, plain } from "../../formats/terminal.js";
import { shellWord } from "../../model/falsifier-advice.js";
import { changeLines } from "../harvest/text.js";
import { catchLines, falsifierLines, INDENT, mutantLines } from "../mutate/evidence-text.js";
import type { EditReport, FalsifyReport, RefreshReport, SuggestionReport } from "./report.js";

export function editText(
  { changes, verdict, catchers, notes }: EditReport,
  paint: Paint,
  verbose: boolean,
): string {
  const colour = { caught: "green", missed: "red", inconclusive: "yellow" } as const;
  return asText([
    `${paint(colour[verdict.status], verdict.status.toUpperCase())}  ${verdict.status === "caught" ? `by ${count(catchers.length, "test")}` : plain(verdict.message)}`,
    ...changeLines(changes, paint),
    ...(verdict.status === "caught"
      ? [
          ...catchLines(verdict.check, verdict.assertion, INDENT, paint),
          ...(verdict.blunt ? indented(`blunt: ${verdict.blunt}`, INDENT) : []),
          ...capped(catchers.slice(1), (each) => INDENT + plain(`and ${nameOf(each)}`), verbose, "test"),
        ]
      : []),
    ...notes.map(plain),
  ]);
}

export function falsifyText(
  { id, recorded, falsifier, contract, others, revert, notes }: FalsifyReport,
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
    ...(others ? indented(othersText(id, others), `${INDENT}  `) : []),
    ...(contract
      ? [`${verdict}  ${plain(id)}  ${paint("dim", count(contract.falsifiers!.length, "falsifier"))}`]
      : []),
    ...(contract?.whyNot ? indented(contract.whyNot, INDENT) : []),
    ...notes.map(plain),
    ...(revert.length > 0 ? revertLines : []),
  ]);
}

function othersText(
  id: string,
  { verdict, catchers: [first] }: NonNullable<FalsifyReport["others"]>,
): string {
  if (verdict.status === "missed") return "no other test catches it either";
  if (verdict.status === "inconclusive") return `no other test is seen to catch it: ${verdict.message}`;
  const remedy = `to make it a check: msdmd declare ${shellWord(id)} --test ${shellWord(nameOf(first!))}`;
  return `another test catches it: ${nameOf(first!)}${first!.call ? `\n${remedy}` : ""}`;
}

function nameOf({ file, call }: EditReport["catchers"][number]): string {
  return call ? `${file}::${call.slice(PREFIX.length)}` : file;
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
