// `msdmd baseline`, for a terminal.
import type { BaselineReport } from "../../model/baseline.js";
import { findingText } from "../../formats/text/audit.js";
import { asText, capped, count, type Paint, plain } from "../../formats/terminal.js";

export function baselineText(report: BaselineReport, paint: Paint, verbose: boolean): string {
  const { file, added, removed, carried, recorded, unrecorded } = report;
  const kept = carried.length > 0 ? ` (${carried.length} carried over a retitle or a move)` : "";
  const left =
    unrecorded.length > 0 ? `; ${count(unrecorded.length, "gap")} not recorded, which must be fixed` : "";
  return asText([
    ...capped(added, (line) => `+ ${plain(line)}`, verbose),
    ...capped(removed, (line) => `- ${plain(line)}`, verbose),
    ...capped(unrecorded, (gap) => findingText("GAP", gap, paint), verbose, "gap"),
    `${file} records ${count(recorded, "gap")}: ${added.length} added, ${removed.length} removed${kept}${left}`,
  ]);
}
