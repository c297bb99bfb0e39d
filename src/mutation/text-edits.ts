// Edits to a text, and how they are shown.
import type { SourceEdit } from "../languages/mutating.js";

const MOST_DIFF_LINES = 6;
const LONGEST_DIFF_LINE = 200;

/** What stands in a file's place for one run. */
export interface EditedFile {
  file: string;
  text: string;
  /** Null takes the file away. */
  bytes(): Buffer | null;
}

/** The edits must not overlap. Those at one offset keep their order. */
export function applyEdits(text: string, edits: SourceEdit[]): string {
  let [result, copied] = ["", 0];
  for (const { start, end, replacement } of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, start) + replacement;
    copied = end;
  }
  return result + text.slice(copied);
}

/** What the first line that an edit touches holds before it, and the last line after it. */
export function around(text: string, { start, end }: SourceEdit): { head: string; tail: string } {
  const lineEnd = text.indexOf("\n", end);
  return {
    head: text.slice(lineStart(text, start), start),
    tail: text.slice(end, lineEnd < 0 ? undefined : lineEnd),
  };
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** One side of a diff, with each line behind `sign` and at most `indent` characters of indentation removed. */
export function diffSide(sign: string, lines: string[], indent: number, most = MOST_DIFF_LINES): string[] {
  const bare = lines.map((line) => line.slice(Math.min(indent, indentOf(line).length)));
  const shown = bare.length > most ? [...bare.slice(0, most - 1), "…"] : bare;
  return shown.map(
    (line) => `${sign} ${line.length > LONGEST_DIFF_LINE ? `${line.slice(0, LONGEST_DIFF_LINE)}…` : line}`,
  );
}

export function indentOf(line: string): string {
  return /^\s*/.exec(line)![0];
}

export function countMatches(pattern: RegExp, text: string): number {
  return text.match(new RegExp(pattern, `${pattern.flags}g`))?.length ?? 0;
}
