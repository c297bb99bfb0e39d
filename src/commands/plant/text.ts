// `msdmd plant`, for a terminal.
import type { Planting } from "./report.js";
import { findingText } from "../../formats/text/audit.js";
import { asText, count, type Paint, plain } from "../../formats/terminal.js";

export function plantText(plantings: Planting[], paint: Paint): string {
  const lines = plantings.flatMap(({ language, fault, file, expected, observed }) => [
    paint("dim", plain(`${language}: ${fault}, planted in ${file}`)),
    ...(observed
      ? findingText("GAP", observed, paint)
      : [
          `${paint("red", "UNNOTICED")}  no ${expected} gap`,
          "     see whether include, exclude, tests, harness or undeclared in msdmd.json hides this file",
        ]),
    "",
  ]);
  const noticed = plantings.filter(({ observed }) => observed).length;
  return asText([
    ...lines,
    `${count(plantings.length, "fault")} planted in memory, ${noticed} noticed, ${plantings.length - noticed} unnoticed`,
  ]);
}
