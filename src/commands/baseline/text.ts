// `msdmd baseline`, for a terminal.
import type { BaselineReport } from "../../model/baseline.js";
import { findingText } from "../audit/text.js";
import { asText, count, type Paint, plain } from "../../formats/terminal.js";

const MOST_LINES = 20;

export function baselineText(report: BaselineReport, paint: Paint): string {
  const { file, added, removed, recorded, unrecorded } = report;
  const left =
    unrecorded.length > 0 ? `; ${count(unrecorded.length, "gap")} not recorded, which must be fixed` : "";
  return asText([
    ...sample("+", added),
    ...sample("-", removed),
    ...unrecorded.flatMap((gap) => findingText("GAP", gap, paint)),
    `${file} records ${count(recorded, "gap")}: ${added.length} added, ${removed.length} removed${left}`,
  ]);
}

function sample(sign: string, lines: string[]): string[] {
  const shown = lines.slice(0, MOST_LINES).map((line) => `${sign} ${plain(line)}`);
  return lines.length > MOST_LINES ? [...shown, `${sign} and ${lines.length - MOST_LINES} more`] : shown;
}
