// Decides where new entries go in a file, and spells them.
import type { BlockName } from "../../model/declaration.js";
import { languageOf, markerOf } from "../../languages/index.js";
import type { ReadingRules } from "../../languages/reading.js";
import type { SourceFacts } from "../../model/source.js";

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

/** `text` has line feeds alone for line ends. */
export function placeEntries(
  text: string,
  facts: SourceFacts,
  name: BlockName,
  entries: NewEntry[],
): Insertion {
  const marker = markerOf(facts.file)!;
  const lines = text.split("\n");
  const last = (name === "CHECKS" ? facts.checks : facts.contracts).at(-1)?.line;
  const end =
    last === undefined
      ? -1
      : lines.findIndex((line, at) => at >= last && line.includes(`=== END ${name} ===`));
  const lead = new RegExp(`^\\s*${marker}\\s*(?==)`).exec(lines[end] ?? "")?.[0];
  if (lead !== undefined) return { after: end, lines: entryLines(lead, entries) };

  const after = endOfHead(text, languageOf(facts.file)!.reading);
  const block = [
    `${marker} === ${name} ===`,
    ...entryLines(`${marker} `, entries).slice(1),
    `${marker} === END ${name} ===`,
  ];
  const above = lines[after - 1]?.trim() ? [""] : [];
  return { after, lines: [...above, ...block, ""] };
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
