// `msdmd declare`, for a terminal.
import { asText, count, type Paint, plain } from "../../formats/terminal.js";
import { BASELINE_FILE } from "../../model/baseline.js";
import { isUnknown } from "../../model/declaration.js";
import { noFalsifierAdvice, shellWord } from "../../model/falsifier-advice.js";
import { detailLines } from "../../formats/text/run.js";
import type { DeclareReport } from "./declare.js";

export function declareText(
  { ok, contract, check, baseline, results, notes }: DeclareReport,
  hasFalsifier: boolean,
  paint: Paint,
): string {
  const { added, removed } = baseline;
  const unknown = ["mutates", "cleanup"].filter((name) => isUnknown(check.fields[name]));
  const advice = hasFalsifier
    ? `\`msdmd mutate --quick ${shellWord(contract.id)}\` tries its falsifiers on its checks`
    : noFalsifierAdvice(contract.id);
  return asText([
    plain(`contract  ${contract.id}  ${contract.file}:${contract.line}`),
    plain(`check     ${check.id}  ${check.file}:${check.line}`),
    ...(removed.length > 0 ? [`${BASELINE_FILE}: ${count(removed.length, "line")} removed`] : []),
    ...(added.length > 0
      ? [
          plain(
            `${BASELINE_FILE}: ${count(added.length, "line")} added, for the other tests of ${check.file}`,
          ),
        ]
      : []),
    ...results.flatMap((result) => [
      `${paint(result.outcome === "PASS" ? "green" : "red", result.outcome)}  ${plain(result.id)}${result.reason && `  (${result.reason})`}`,
      ...detailLines(result, new Map()),
    ]),
    ...notes.map(plain),
    ...(unknown.length > 0
      ? [
          `The check has hmmm for ${unknown.join(" and ")}: write "none" there, or what the test changes and how it puts it back.`,
        ]
      : []),
    plain(
      ok
        ? `${contract.id} is declared. For the top rung, ${advice}`
        : `The entries are written, and the check did not pass; \`msdmd run ${check.id}\` runs it again.`,
    ),
  ]);
}
