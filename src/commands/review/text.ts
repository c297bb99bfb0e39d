// The results of `msdmd review`, for a terminal.
import { flagAsFinding, reviewSummaryLines } from "../../formats/review-digest.js";
import { asText, type Paint, plain } from "../../formats/terminal.js";
import type { ReviewReport } from "../../model/reports/review.js";
import { diffLines, INDENT } from "../mutate/evidence-text.js";

export function reviewText(report: ReviewReport, paint: Paint, verbose: boolean): string {
  const { changes, flags } = report;
  return asText([
    ...flags.flatMap((flag) => {
      const { message, remedy } = flagAsFinding(flag);
      return [
        `${paint("yellow", "UNPINNED")}  ${plain(message)}`,
        ...diffLines(flag.diff, paint),
        INDENT + plain(remedy),
        "",
      ];
    }),
    ...(verbose ? changes : []).map(({ status, file, line, test, reason }) =>
      plain(`${status.padEnd(10)}  ${file}:${line}  ${test ? `by ${test}` : (reason ?? "")}`.trimEnd()),
    ),
    ...reviewSummaryLines(report),
  ]);
}
