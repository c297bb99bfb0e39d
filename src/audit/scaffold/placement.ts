// Decides where new entries go in a file, and spells them.
import type { BlockName } from "../../model/declaration.js";
import { languageOf } from "../../languages/index.js";
import type { ReadingRules } from "../../languages/reading.js";
import type { SourceFacts } from "../../model/source.js";
import { UsageError } from "../../model/usage-error.js";

export interface Insertion {
  /** The number of lines that stay above it. */
  after: number;
  lines: string[];
}

export interface NewEntry {
  id: string;
  fields: Record<string, string>;
}

/** For a language that says nothing of its own. */
const HEAD_PART = /[^\S\n]*(?:(?:#!|#\s|\/\/|--).*|\/\*(?:(?!\*\/)[^])*\*\/[^\S\n]*)?\n/y;
/** These work only at the top of a file, or belong to another block. */
const PINNED = /^#!|coding[:=]|^\W*ratios:|@(?:license|file)|===/i;
const DEFINITION = /^(?:@|(?:export|async|function|def|class)\b|(?:test|it|describe)\b)/;

/**
 * With `above`, the line of a top-level statement, they go right above that statement and its comments. Otherwise they
 * join the file's last block, or open one at its top. `text` has line feeds alone for line ends.
 */
export function placeEntries(
  text: string,
  facts: SourceFacts,
  name: BlockName,
  entries: NewEntry[],
  above?: number,
): Insertion {
  const { marker, reading } = languageOf(facts.file)!;
  const lines = text.split("\n");
  const isEnd = (line: string): boolean => line.includes(`=== END ${name} ===`);
  const last = (name === "CHECKS" ? facts.checks : facts.contracts).at(-1)?.line ?? Infinity;
  // Only the script of a component takes comments, and its top is near enough.
  const near = above === undefined || reading.linesOfCode ? undefined : aboveComments(lines, above - 1);
  const end =
    near === undefined
      ? lines.findIndex((line, at) => at >= last && isEnd(line))
      : lines.findLastIndex((line, at) => at < near && line.trim() !== "");
  const lead = new RegExp(`^\\s*${marker}\\s*(?==)`).exec(lines[end] ?? "")?.[0];
  if (lead !== undefined && isEnd(lines[end]!)) return { after: end, lines: entryLines(lead, entries) };

  const block = [
    `${marker} === ${name} ===`,
    ...entryLines(`${marker} `, entries).slice(1),
    `${marker} === END ${name} ===`,
  ];
  const start = reading.linesOfCode ? reading.linesOfCode(text)?.start : 0;
  if (start === undefined)
    throw new UsageError(
      `${facts.file} has no script to hold a ${name} block; add one, or name another file`,
    );
  const top = text.slice(0, start).split("\n").length - 1;
  // The top of a file has lines that must stay there, such as a shebang.
  const after = Math.max(near ?? 0, top + endOfHead(text.slice(start), reading));
  // As many blank lines follow the block as the file's formatter puts before that statement.
  const below = near !== undefined && end >= 0 && near - end > 2 ? ["", ""] : [""];
  return { after, lines: [...(after > top && lines[after - 1]?.trim() ? [""] : []), ...block, ...below] };
}

/** The index of the first of the comment lines that stand right above a line, and belong to no block. */
function aboveComments(lines: string[], line: number): number {
  let at = line;
  while (at > 0 && /^(?:#|\/\/|--)/.test(lines[at - 1]!) && !lines[at - 1]!.includes("=== END ")) at--;
  if (!lines[at - 1]?.endsWith("*/") || lines[at - 1]!.includes("=== END ")) return at;
  const opening = lines.findLastIndex((each, index) => index < at && each.includes("/*"));
  return lines[opening]?.startsWith("/*") ? aboveComments(lines, opening) : at;
}

function entryLines(lead: string, entries: NewEntry[]): string[] {
  return entries.flatMap(({ id, fields }) => [
    lead.trimEnd(),
    `${lead}id: ${id}`,
    ...Object.entries(fields).map(([field, value]) => `${lead}  ${field}: ${value}`),
  ]);
}

/** Below the opening comments and docstring, but above a comment that speaks of the first line of code. */
function endOfHead(text: string, { headPart = HEAD_PART, pinned, aboutNextLine }: ReadingRules): number {
  const pattern = new RegExp(headPart);
  const parts: string[] = [];
  for (let match; (match = pattern.exec(text));) parts.push(match[0]);
  const code = text.slice(parts.join("").length).trimStart();
  const staysWithCode = (part = ""): boolean =>
    part.trim() !== "" &&
    !PINNED.test(part) &&
    !pinned?.test(part) &&
    (DEFINITION.test(code) || !!aboutNextLine?.test(part));
  while (staysWithCode(parts.at(-1))) parts.pop();
  return parts.join("").split("\n").length - 1;
}
