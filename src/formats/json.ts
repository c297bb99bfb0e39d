// JSON that reads back exactly, and is harmless on a terminal or in a CI log.
import { unicodeEscape } from "./terminal.js";

export function jsonText(value: unknown): string {
  const text = JSON.stringify(value, null, 2).replace(
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g,
    unicodeEscape,
  );
  // CI runners obey these anywhere in a line.
  return `${text.replace(/##(vso)?\[/g, "##$1\\u005b")}\n`;
}
