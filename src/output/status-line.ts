// One line of live progress on stderr, where that is a terminal.
import { plain } from "../formats/terminal.js";
import { isTerminal, printNote } from "./print.js";

const ERASE = "\r\u001B[K";

export interface StatusLine {
  show(text: string): void;
  /** Prints a line that stays, on a terminal or not. */
  say(text: string): void;
  clear(): void;
}

export function statusLine(): StatusLine {
  const isLive = isTerminal(2) && process.env["TERM"] !== "dumb";
  const draw = (text: string): void => {
    if (isLive) printNote(ERASE + plain(text).slice(0, (process.stderr.columns || 80) - 1));
  };
  return {
    show: draw,
    say(text) {
      draw("");
      printNote(`${plain(text)}\n`);
    },
    clear: () => draw(""),
  };
}
