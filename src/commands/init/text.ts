// `msdmd init`, for a terminal: the plan before, and the outcome after.
import type { InitPlan } from "./init.js";
import type { InitReport } from "./report.js";
import { findingText } from "../../formats/text/audit.js";
import { asText, capped, count, type Paint, plain } from "../../formats/terminal.js";

const MOST_LINES = 8;
const LABELS = {
  create: ["green", "create"],
  extend: ["green", "extend"],
  keep: ["dim", "keep  "],
  manual: ["yellow", "TO DO "],
} as const;

/** `isWhole` shows every line that would be written, and not only each file's first. */
export function initPlanText({ report, avoidableGaps }: InitPlan, paint: Paint, isWhole: boolean): string {
  const { languages, frameworks, contracts, checks, steps } = report;
  return asText([
    `languages: ${languages.join(", ") || "none found"}`,
    `test frameworks: ${frameworks.join(", ") || "none found"}`,
    `declared: ${count(contracts, "contract")}, ${count(checks, "check")}`,
    "",
    ...steps.flatMap(({ action, file, note, lines }) => {
      const shown = isWhole || action !== "create" || lines.length <= MOST_LINES ? lines : [];
      const rest =
        shown.length < lines.length ? [`${count(lines.length, "line")}, which --dry-run shows`] : [];
      return [
        `${paint(LABELS[action][0], LABELS[action][1])}  ${plain(`${file}: ${note}`)}`,
        ...shown.map((line) => paint("dim", `          ${plain(line)}`.trimEnd())),
        ...rest.map((line) => paint("dim", `          (${line})`)),
      ];
    }),
    "",
    ...(avoidableGaps > 0
      ? [
          `The baseline records ${count(avoidableGaps, "undeclared test")}, and each test that is added must be declared.`,
          "To start small, `--undeclared none` holds only what you declare to account, and needs no baseline.",
          "",
        ]
      : []),
  ]);
}

export function initOutcomeText(
  { written, steps, contracts, unrecorded }: InitReport,
  paint: Paint,
  verbose: boolean,
): string {
  const changed = steps.filter(({ action }) => action === "create" || action === "extend").length;
  const manual = steps.filter(({ action }) => action === "manual").length;
  const outcome =
    changed === 0
      ? "Nothing to write."
      : written
        ? `Wrote ${count(changed, "file")}. Commit what \`git status\` shows of them.`
        : "Nothing was written.";
  return asText([
    ...capped(unrecorded, (gap) => findingText("GAP", gap, paint), verbose, "gap"),
    ...(unrecorded.length > 0
      ? [`The audit fails on ${count(unrecorded.length, "gap")} that the baseline does not record.`]
      : []),
    outcome,
    ...(manual > 0 ? [paint("yellow", `Left for you: ${count(manual, "step")} marked TO DO.`)] : []),
    ...(written && changed > 0
      ? [
          contracts === 0
            ? "Next: `msdmd harvest` drafts promises from past fixes, or `msdmd declare` writes one by hand."
            : "Next: `msdmd run` executes the checks; `msdmd harvest` drafts more promises from past fixes.",
        ]
      : []),
  ]);
}
