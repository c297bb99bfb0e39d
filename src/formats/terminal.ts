// What every text report shares: colour, counting, and keeping users' text harmless on a terminal.
import { stripVTControlCharacters } from "node:util";

export type Paint = (colour: keyof typeof COLOURS, text: string) => string;

const MOST_LISTED = 20;
const COLOURS = { red: 31, green: 32, yellow: 33, dim: 2 };

export function painter(usesColour: boolean): Paint {
  return (colour, text) => (usesColour ? `\u001B[${COLOURS[colour]}m${text}\u001B[0m` : text);
}

/** One line: control characters and what XML forbids are spelt out, and nothing in it can be taken for a CI runner's command. */
export function plain(text: string): string {
  return text
    .replace(/[\0-\b\n-\u001F\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFFFE\uFFFF\p{Cs}]/gu, spellOut)
    .replace(/^(\s*):(?=:)/, "$1\\:")
    .replace(/##(vso)?\[/g, "##$1\\[");
}

/** Several lines, each made plain and indented. Colour codes in a check's output are dropped. */
export function indented(text: string, indent: string): string[] {
  const lines = stripVTControlCharacters(text).trimEnd().split(/\r?\n/);
  return lines.map((line) => (indent + plain(line)).trimEnd());
}

/** A unified diff, which stays a patch: a carriage return that ends a line is kept. */
export function diffLines(diff: string, paint: Paint): string[] {
  return diff
    .split("\n")
    .slice(0, -1)
    .map((line) => {
      const [text, ending] = line.endsWith("\r") ? [plain(line.slice(0, -1)), "\r"] : [plain(line), ""];
      return (/^[+-]/.test(line) ? paint(line[0] === "+" ? "green" : "red", text) : text) + ending;
    });
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : plural}`;
}

/** The lines of a list's first items, and a count of the rest. `verbose` shows them all. */
export function capped<Item>(
  items: readonly Item[],
  linesOf: (item: Item) => string | string[],
  verbose: boolean,
  noun?: string,
): string[] {
  const left = verbose ? 0 : items.length - MOST_LISTED;
  if (left <= 0) return items.flatMap((item) => linesOf(item));
  const rest = noun === undefined ? `${left} more` : count(left, `more ${noun}`);
  return [
    ...items.slice(0, MOST_LISTED).flatMap((item) => linesOf(item)),
    `     and ${rest}; --verbose lists all`,
  ];
}

export function asText(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function spellOut(character: string): string {
  if (character === "\n" || character === "\r") return character === "\n" ? "\\n" : "\\r";
  return unicodeEscape(character);
}
