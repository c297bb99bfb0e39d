// The evidence behind one contract's verdict, for a terminal: its falsifiers and mutants.
import { indented, type Paint, plain } from "../../formats/terminal.js";
import type { FailedAssertion, FalsifierResult, Mutant } from "../../model/mutation.js";

export const INDENT = "     ";
const MOST_MESSAGE_LINES = 4;

export function falsifierLines(result: FalsifierResult, paint: Paint): string[] {
  const { file, line, why, changes, also, raises } = result;
  const isBlunt = result.status === "caught" && result.blunt !== undefined;
  const colour =
    result.status === "missed" ? "red" : result.status === "caught" && !isBlunt ? "green" : "yellow";
  const traits = [
    `${file}:${line}`,
    raises && `raises ${raises}`,
    also.length > 0 && `also breaks ${also.join(", ")}`,
  ];
  const headline = `${paint(colour, isBlunt ? "caught, but blunt" : result.status)}  ${plain(why)}`;
  return [
    `${INDENT}${headline}  ${paint("dim", plain(traits.filter(Boolean).join("; ")))}`,
    ...changes.flatMap((change) => [
      `${INDENT}  ${plain(`${change.file}:${change.line}`)}`,
      ...diffLines(change.diff, paint),
    ]),
    ...(result.status === "caught"
      ? [
          ...catchLines(result.check, result.assertion, `${INDENT}  `, paint),
          ...(isBlunt ? indented(`blunt: ${result.blunt}`, `${INDENT}  `) : []),
        ]
      : indented(result.message, `${INDENT}  `)),
  ];
}

export function catchLines(
  check: string,
  { file, line, source, message }: FailedAssertion,
  indent: string,
  paint: Paint,
): string[] {
  const said = indented(message, `${indent}  `).filter(Boolean).slice(0, MOST_MESSAGE_LINES);
  return [
    indent + plain(`by ${check} at ${file}:${line}  ${source}`),
    ...said.map((each) => paint("dim", each)),
  ];
}

export function mutantLines(
  { id, file, line, operator, diff }: Mutant,
  verb: string,
  paint: Paint,
): string[] {
  return [
    `${INDENT}${verb}${plain(file)}:${line}  ${paint("dim", `${operator} ${id}`)}`,
    ...diffLines(diff, paint),
  ];
}

export function diffLines(diff: string, paint: Paint): string[] {
  return diff
    .split("\n")
    .map((text) => `${INDENT}  ${paint(text.startsWith("-") ? "red" : "green", plain(text))}`);
}
