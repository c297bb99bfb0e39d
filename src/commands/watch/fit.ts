// Fits a list of items, each of several lines, into the rows of one screen.
import { stripVTControlCharacters } from "node:util";

export interface ScreenRoom {
  rows: number;
  columns: number;
}

const MOST_ROWS_FOR_A_LINE = 3;

/** Every item gets its first line before any gets a second. */
export function fitted(whole: string[][], { rows, columns }: ScreenRoom): string[] {
  const items = whole.map((lines) => lines.map((line) => cut(line, MOST_ROWS_FOR_A_LINE * columns)));
  let spare = rows;
  const take = (lines: string[]): string[] => {
    const end = lines.findIndex((line) => (spare -= rowsOf(line, columns)) < 0);
    return end < 0 ? lines : lines.slice(0, end);
  };
  const firsts = items.map(([first]) => first!);
  if (take(firsts).length === items.length)
    return items.flatMap(([first, ...rest]) => [first!, ...take(rest)]);
  spare = rows - 1;
  const shown = take(firsts);
  return [...shown, `and ${items.length - shown.length} more; \`msdmd status\` has all`];
}

/** How many rows the line takes once the terminal has wrapped it. */
export function rowsOf(line: string, columns: number): number {
  return Math.ceil(stripVTControlCharacters(line).length / columns) || 1;
}

function cut(line: string, most: number): string {
  const bare = stripVTControlCharacters(line);
  return bare.length > most ? `${bare.slice(0, most - 1)}…` : line;
}
