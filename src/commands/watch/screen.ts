// Shows the rounds of `msdmd watch`: on one screen in a terminal, and one after another in a log.
import { asText, painter, plain } from "../../formats/terminal.js";
import { isTerminal, print, usesColour } from "../../output/print.js";
import { statusLine } from "../../output/status-line.js";
import type { WatchDisplay } from "../../servers/watch/watch.js";
import { runProgress } from "../run/progress.js";
import { changesOf } from "./changes.js";
import { rowsOf } from "./fit.js";
import { headerLine, roundLines } from "./text.js";

const CLEAR = "\u001B[H\u001B[2J";
const ROOM_IN_A_LOG = { rows: 60, columns: Infinity };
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
      if (!isScreen) return print(asText([...roundLines(round, ROOM_IN_A_LOG, paint), footer]));
      const columns = process.stdout.columns || 80;
      // The cursor takes the last row.
      const rows = (process.stdout.rows || 24) - rowsOf(header, columns) - rowsOf(footer, columns) - 1;
      print(CLEAR + asText([header, ...roundLines(round, { rows, columns }, paint), footer]));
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
