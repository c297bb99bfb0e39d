// The text of tests, cut out of their files by indentation, which works alike in every language.
import type { FileTest } from "../calls/file-tests.js";
import { checksIn } from "../file-checks.js";
import type { SourceFacts } from "../../model/source.js";

const COMMENT = /^\s*(?:\/\/|#(?!\w+\s*[=(;]))/;
const STRING_OR_LAYOUT = /(["'`])((?:\\.|[^\\\n])*?)\1|[\s,;]+/g;

/** The distinct words of a test, less its title, by which it is known after it is retitled and edited. */
export function wordsOf(test: Pick<FileTest, "path" | "line">, text: string): Set<string> {
  return new Set(untitledTextOf(test, text).match(/[\p{L}\p{N}_$]+/gu));
}

/** One test with its decorators, less its title. */
export function untitledTextOf({ path, line }: Pick<FileTest, "path" | "line">, text: string): string {
  const lines = text.split("\n");
  const body = lines.slice(...blockAt(lines, line)).join("\n");
  return body.replace(path.at(-1)!, "");
}

/** What a file holds for the tests on these lines: all but its other tests and suites. Comments stay, for their CHECKS. */
export function withoutOtherTests(facts: SourceFacts, text: string, ownLines: number[]): string {
  const lines = text.split("\n");
  const dropped = new Set<number>();
  for (const { line } of [...checksIn(facts).tests, ...(facts.outline?.suites ?? [])]) {
    const [start, end] = blockAt(lines, line);
    if (ownLines.some((own) => start < own && own <= end)) continue;
    for (let at = start; at < end; at++) dropped.add(at);
  }
  return lines.filter((line, at) => !dropped.has(at) || COMMENT.test(line)).join("\n");
}

/** Leaves out comments that have a line to themselves, and what a formatter changes, which is nothing inside a string. */
export function withoutLayout(text: string): string {
  const code = text.split("\n").filter((line) => !COMMENT.test(line));
  return code
    .join("\n")
    .replace(STRING_OR_LAYOUT, (_, quote, inside: string) => (quote ? `"${inside}"` : ""));
}

/** The indexes of the first line and of the one after the last, with the decorators above `line`. */
function blockAt(lines: string[], line: number): [start: number, end: number] {
  const depthOf = (at: number): number => lines[at]?.search(/\S/) ?? 0;
  const depth = depthOf(line - 1);
  const startsWith = (at: number, pattern: RegExp): boolean =>
    depthOf(at) === depth && pattern.test(lines[at]?.slice(depth) ?? "");
  const isInside = (at: number): boolean => depthOf(at) > depth || startsWith(at, /^[)\]}`]/);
  let [start, end] = [line - 1, line];
  for (let at = start - 1; at >= 0 && (isInside(at) || startsWith(at, /^@/)); at--)
    if (startsWith(at, /^@/)) start = at;
  while (end < lines.length && (depthOf(end) < 0 || isInside(end))) end++;
  return [start, end];
}
