// Each check's last result, as the page shows it.
import { environmentText } from "../../../model/environment.js";
import type { CheckResult } from "../../../model/reports/run.js";
import type { CheckStatus } from "../../../model/reports/status.js";
import { abridged } from "../../digest.js";
import type { PageCheck } from "../page/data.js";
import { spanText, timeText } from "../text.js";
import { TROUBLE_OF_STATE } from "./troubles.js";

const LONGEST_DETAILS = 100_000;
/** For all checks together, so that thousands of long failures still make a page that opens. */
const ROOM_FOR_DETAILS = 20_000_000;

export function pageChecks(checks: CheckStatus[]): PageCheck[] {
  const withDetails = checks.filter(({ last }) => last && (last.outcome !== "PASS" || last.message)).length;
  const longest = Math.min(LONGEST_DETAILS, ROOM_FOR_DETAILS / withDetails);
  return checks.map((check) => {
    const { id, fields, state, last, environments = [], note } = check;
    const ending =
      last && `${last.outcome}${last.reason && ` (${last.reason})`} on ${timeText(last.recordedAt)}`;
    return {
      id,
      span: spanText(check),
      call: fields["call"] ?? "",
      state,
      trouble: TROUBLE_OF_STATE[state],
      ending: last?.stale === undefined ? (ending ?? "") : `${ending}, which no longer counts: ${last.stale}`,
      environments: environments.map((each) => ({ text: environmentText(each), state: each.state })),
      details: last ? abridged(detailsOf({ ...last, message: note ?? last.message }), longest) : "",
    };
  });
}

/** For a PASS the message is a note, such as the cases that were skipped. */
function detailsOf({
  message,
  waiver,
  expected,
  actual,
  frames = [],
  pendingCleanup,
  output,
}: CheckResult): string[] {
  return [
    message.trimEnd(),
    waiver !== undefined && `waived:   ${waiver}`,
    expected !== undefined && `expected: ${expected}`,
    actual !== undefined && `actual:   ${actual}`,
    ...frames.map((frame) => `at ${spanText(frame)}  ${frame.source ?? ""}`.trimEnd()),
    pendingCleanup && `cleanup:  ${pendingCleanup} (killed before it could do this)`,
    output?.trim() && `output:\n${output.trimEnd()}`,
  ].flatMap((line) => line || []);
}
