// One round of `msdmd watch`, for a terminal: what is wrong, what changed, and where the project stands.
import { count, type Paint, plain } from "../../formats/terminal.js";
import { isBelow } from "../../model/rung.js";
import type { RoundEnd } from "../../servers/watch/watch.js";
import { findingText } from "../../formats/text/audit.js";
import { detailLines } from "../../formats/text/run.js";
import { changesOf } from "./changes.js";
import { fitted, rowsOf, type ScreenRoom } from "./fit.js";

const MOST_NAMED = 3;
const LABELS: Record<string, string> = { failed: "FAIL", errored: "ERROR", skipped: "SKIP" };

export function headerLine(saved: string[], isRestart: boolean, paint: Paint): string {
  const more = saved.length > MOST_NAMED ? ` and ${saved.length - MOST_NAMED} more` : "";
  const cause = saved.length === 0 ? "" : `  ${saved.slice(0, MOST_NAMED).join(", ")}${more} changed`;
  return paint(
    "dim",
    plain(`${new Date().toTimeString().slice(0, 8)}${cause}${isRestart ? "; restarted" : ""}`),
  );
}

/** The summary is always there; above it, the worst comes first. */
export function roundLines(round: RoundEnd, room: ScreenRoom, paint: Paint): string[] {
  if ("fault" in round) return [`${paint("red", "NO VERDICT")}  ${plain(round.fault)}`];
  const { ok, checks, rungs, findings, mended, rung, totals, notes, results } = changesOf(round);
  const { status } = round.now;
  const contracts = new Map(status.contracts.map((each) => [each.id, each]));
  const was = new Map(checks.map((each) => [each.id, each.was]));
  const since = (id: string): string => (was.has(id) ? paint("dim", `  (was ${was.get(id)})`) : "");
  const failing = status.checks
    .filter(({ state }) => state in LABELS)
    .sort((a, b) => Number(was.has(b.id)) - Number(was.has(a.id)));
  const items = [
    ...failing.map(({ id, state, last }) => [
      `${paint("red", LABELS[state]!)}  ${plain(id)}${since(id)}`,
      ...detailLines(last!, contracts),
    ]),
    ...findings.map((each) =>
      findingText("GAP", { ...each, message: each.message + (each.isNew ? "  (new)" : "") }, paint),
    ),
    ...status.checks
      .filter(({ state }) => state === "stale")
      .map(({ id, last }) => [`${paint("yellow", "STALE")}  ${plain(`${id}: ${last!.stale}`)}`]),
    ...notes
      .filter((note) => !/^not run again|^no check was executed/.test(note))
      .map((note) => [plain(note)]),
    ...checks
      .filter(({ now }) => now === "passed")
      .map(({ id }) => [`${paint("green", "FIXED")}  ${plain(id)}${since(id)}`]),
    ...mended.map(({ message }) => [`${paint("green", "MENDED")}  ${plain(message)}`]),
    ...rungs.map((each) => [
      `${isBelow(each.now, each.was) ? paint("yellow", "FELL") : paint("green", "ROSE")}  ${plain(each.id)}  [${each.was}] to [${each.now}]`,
    ]),
  ];
  const states = Object.entries(totals.checks).flatMap(([state, number]) =>
    number > 0 ? `${number} ${state}` : [],
  );
  const summary = `ran ${count(results.length, "check")}; ${states.join(", ") || "no checks"}; ${count(findings.length, "gap")}; [${rung}]`;
  return [
    ...fitted(items, { ...room, rows: room.rows - rowsOf(summary, room.columns) }),
    paint(ok ? "green" : "red", summary),
  ];
}
