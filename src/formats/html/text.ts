// Users' text as the page shows it. No CI runner reads the page, so nothing is escaped for one.
import { stripVTControlCharacters } from "node:util";
import type { Span } from "../../model/declaration.js";
import { plain } from "../terminal.js";

/** Colour codes are dropped, line ends and tabs are kept, and other control characters are spelt out. */
export function visible(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll("\r\n", "\n")
    .replace(/(?!\n)[\p{Cc}\p{Cs}\u2028-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, (each) => plain(each));
}

/** As in `2031-04-09 16:20:05 UTC`. */
export function timeText(isoTime: string): string {
  return `${isoTime.slice(0, 19).replace("T", " ")} UTC`;
}

export function spanText({ file, line }: Span): string {
  return `${file}:${line}`;
}
