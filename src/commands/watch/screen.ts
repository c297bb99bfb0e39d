// Shows the rounds of `msdmd watch`: on one screen in a terminal, and one after another in a log.
import { asText, painter, plain } from "../../formats/terminal.js";
import { isTerminal, print, usesColour } from "../../output/print.js";
import { statusLine } from "../../output/status-line.js";
import type { WatchDisplay } from "../../servers/watch/watch.js";
import { runProgress } from "../run/progress.js";
import { changesOf } from "./changes.js";
import { headerLine, roundLines } from "./text.js";

const CLEAR = "\u001B[H\u001B[2J";
/** Lines that wrap would push the top of the screen out of sight. */
const [NO_WRAP, WRAP] = ["\u001B[?7l", "\u001B[?7h"];
const LINES_IN_A_LOG = 60;
const MOST_LIVE_RESULTS = 20;

export function textDisplay(url: string | undefined): WatchDisplay {
  const [paint, line] = [painter(usesColour()), statusLine()];
  const isScreen = isTerminal(1) && process.env["TERM"] !== "dumb";
  const footer = paint("dim", `Watching for changes; Ctrl-C stops.${url ? ` The report is at ${url}` : ""}`);
  let [header, progress, shown] = ["", runProgress(), 0];
  if (url && !isScreen) print(`The report is at ${url}\n`);
  return {
    started(saved, isRestart) {
      [header, progress, shown] = [headerLine(saved, isRestart, paint), runProgress(), 0];
      line.clear();
      print(`${isScreen ? CLEAR : "\n"}${header}\n`);
    },
    progressed(event) {
      if (event.type === "finished" && shown++ < MOST_LIVE_RESULTS) {
        const { outcome, id } = event.result;
        line.clear();
        print(`${paint(outcome === "PASS" ? "green" : "red", outcome)}  ${plain(id)}\n`);
      }
      line.show(progress(event));
    },
    ended(round) {
      line.clear();
      const lines = [...roundLines(round, isScreen ? (process.stdout.rows || 24) - 3 : LINES_IN_A_LOG, paint), footer];
      print(isScreen ? CLEAR + NO_WRAP + asText([header, ...lines]) + WRAP : asText(lines));
    },
  };
}

export function jsonDisplay(url: string | undefined): WatchDisplay {
  return {
    started() {},
    progressed() {},
    ended(round) {
      const outcome = "fault" in round ? { ok: false, error: round.fault } : changesOf(round);
      print(`${JSON.stringify({ schemaVersion: 1, saved: round.saved, ...outcome, url })}\n`);
    },
  };
}
