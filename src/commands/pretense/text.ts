// The result of `msdmd pretense`, for a terminal.
import type { Coverage, ModelResult, PretenseReport } from "./report.js";
import { reachOf } from "../../pretense/search/report.js";
import { asText, count, indented, type Paint, plain } from "../../formats/terminal.js";

const INDENT = "     ";
const MOST_OUTPUT_LINES = 30;

export const GUIDANCE = `For coding agents: the model is the contract, and a counterexample shows only that the system and the model disagree.
Blame a file only by how it departs from the contract: name the transition, what was expected, and the line that does otherwise.
That a file is in a stack trace, or was changed last, is no evidence. An ERROR is no verdict on the system: mend what it names first.
Never get a pass by narrowing a domain, tightening a guard, changing the seed or deleting a replay; if the contract is wrong, say so.
After a fix, run again: the saved replay goes first.`;

export function pretenseText(report: PretenseReport, paint: Paint): string {
  const { models, loadErrors, coverage, notes, guidance } = report;
  const those = (outcome: ModelResult["outcome"]): ModelResult[] =>
    models.filter((model) => model.outcome === outcome);
  const errors = count(those("ERROR").length + loadErrors.length, "error");
  const sections = [
    those("PASS").flatMap((model) => modelLines(model, paint)),
    ...[...those("FAIL"), ...those("ERROR")].map((model) => modelLines(model, paint)),
    ...loadErrors.map(({ file, line, message }) => [
      `${paint("red", "ERROR")}  ${plain(file)}:${line}  ${paint("dim", "(load)")}`,
      ...indented(message, INDENT),
    ]),
    coverage ? coverageLines(coverage, paint) : [],
    guidance?.split("\n") ?? [],
    [
      ...notes.map(plain),
      paint(
        report.ok ? "green" : "red",
        `${count(models.length, "model")}: ${those("PASS").length} passed, ${those("FAIL").length} failed, ${errors}`,
      ),
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map(asText)
    .join("\n");
}

function modelLines(
  { outcome, id, file, line, fuzzed, failures, error, output }: ModelResult,
  paint: Paint,
): string[] {
  const size = fuzzed && `${count(fuzzed.runs, "run")}, ${count(fuzzed.steps, "step")}, seed ${fuzzed.seed}`;
  const aside = paint("dim", `(${outcome === "ERROR" ? error?.reason : size})`);
  const counts = Object.entries(fuzzed?.transitions ?? {}).map(([name, times]) => `${name} ${times}`);
  const details = [
    ...failures.map(({ message }) => `${message}\n`),
    ...(error
      ? [outcome === "FAIL" ? `then an error (${error.reason}): ${error.message}` : error.message]
      : []),
    ...(error?.frames ?? []).map((frame) => `at ${frame.file}:${frame.line}  ${frame.source ?? ""}`),
    ...(fuzzed && outcome !== "ERROR" ? [`ran: ${counts.join(", ")}`, ...reachOf(fuzzed)] : []),
    ...(fuzzed?.replays.stale ?? []).map((replay) => `${replay} no longer fits the model; delete it`),
    ...(output?.trimEnd().split("\n") ?? [])
      .slice(-MOST_OUTPUT_LINES)
      .map((each) => `| ${each.slice(0, 400)}`),
  ];
  return [
    `${paint(outcome === "PASS" ? "green" : "red", outcome)}  ${plain(`${id}  ${file}:${line}`)}  ${aside}`,
    ...indented(details.join("\n"), INDENT),
  ];
}

function coverageLines({ ok, required, percent, files }: Coverage, paint: Paint): string[] {
  const figure = percent === null ? "not measured" : `${percent}% of statements`;
  return [
    paint(ok ? "green" : "red", `coverage: ${figure}, ${required}% required`),
    ...files.map(({ file, covered, statements, missed }) => {
      const gaps =
        missed.length > 0 ? `  never ran: line${missed.length > 1 ? "s" : ""} ${missed.join(", ")}` : "";
      return `${INDENT}${plain(file)}  ${covered} of ${statements}${gaps}`;
    }),
  ];
}
