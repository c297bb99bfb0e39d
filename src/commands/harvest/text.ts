// The results of `msdmd harvest`, for a terminal.
import { PREFIX } from "../../audit/calls/resolution.js";
import { asText, capped, count, type Paint, plain } from "../../formats/terminal.js";
import {
  type PromiseDraft,
  type HarvestReport,
  LEFT_OUT,
  type LeftOutReason,
  type UnguardedFix,
} from "../../model/reports/harvest.js";
import { catchLines, diffLines, INDENT } from "../mutate/evidence-text.js";
import type { Written } from "./write.js";

const MOST_TESTS_NAMED = 3;

export function harvestText(report: HarvestReport, paint: Paint, verbose: boolean): string {
  const { commits, unguarded, drafts, others, interrupted, notes } = report;
  const reasons = (Object.keys(LEFT_OUT) as LeftOutReason[]).filter((reason) => others[reason]);
  return asText([
    ...unguarded.flatMap((fix) => [...unguardedLines(fix, paint), ""]),
    ...capped(drafts, (draft) => [...draftLines(draft, paint), ""], verbose, "draft"),
    ...notes.map(plain),
    `${count(commits, "commit")}${interrupted ? ", interrupted" : ""}: ${unguarded.length} unguarded, ${count(drafts.length, "draft")}`,
    ...reasons.map((reason) => paint("dim", `${String(others[reason]).padStart(7)} ${LEFT_OUT[reason]}`)),
  ]);
}

export function draftLines(
  { id, then, test, falsifier, changes, assertion }: PromiseDraft,
  paint: Paint,
): string[] {
  return [
    `${paint("green", "DRAFT")}  ${plain(id)}  ${paint("dim", plain(falsifier.why))}`,
    INDENT + plain(`then: ${then}`),
    ...changeLines(changes, paint),
    ...catchLines(test.call.slice(PREFIX.length), assertion, INDENT, paint),
  ];
}

export function writtenText({ written, notes }: Written, drafts: number): string {
  const next =
    written.length > 0
      ? `Wrote ${count(written.length, "draft")}. Replace each hmmm with words, then \`msdmd run\` and \`msdmd mutate --quick\` verify them.`
      : "Nothing was written; --write writes every draft.";
  return asText([...notes.map(plain), ...(drafts > 0 ? [next] : [])]);
}

export function changeLines(changes: PromiseDraft["changes"], paint: Paint): string[] {
  return changes.flatMap(({ file, line, diff }) => [
    INDENT + plain(`${file}:${line}`),
    ...diffLines(diff, paint),
  ]);
}

function unguardedLines(
  { commit, subject, changes, tests, skipped, isLoaded }: UnguardedFix,
  paint: Paint,
): string[] {
  const more = tests.length > MOST_TESTS_NAMED ? `, and ${tests.length - MOST_TESTS_NAMED} more` : "";
  const own =
    tests.length > 0 ? `, its own included: ${tests.slice(0, MOST_TESTS_NAMED).join(", ")}${more}` : "";
  return [
    `${paint("red", "UNGUARDED")}  ${commit.slice(0, 7)}  ${plain(subject)}`,
    ...changeLines(changes, paint),
    INDENT + plain(`with the fix undone like this, every test passes${own}`),
    ...(isLoaded
      ? []
      : [`${INDENT}no test loads this code; if they run a built copy, set "mutation.build" in msdmd.json`]),
    ...skipped.map(({ test, why }) =>
      paint("yellow", INDENT + plain(`${test} may guard it elsewhere, but here ${why}`)),
    ),
  ];
}
