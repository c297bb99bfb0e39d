// Reads the `id:` entries, and their fields, between a block's fences.
import { FIELDS } from "../model/declaration.js";
import type { SourceProblem } from "../model/source.js";
import type { Line } from "./lines.js";

export interface Entry {
  id: string;
  line: number;
  fields: Record<string, string>;
}

export interface Blocks {
  entries: Entry[];
  problems: SourceProblem[];
}

const FIELD = /^([a-z][\w-]*)\s*:(?!\/\/)(.*)$/is;
/** `timeout = 5`, `timeout 5`, `- timeout: 5`, or a full-width colon. */
const SPOILT_FIELD = /^[-*•]\s*([a-z]+)\s*:|^([a-z]+)(?:\s*[=：]|\s+\S+$)/i;

export function startsEntry(text: string): boolean {
  return /^id\s*[:：]/i.test(text.trimStart());
}

/** The field that a deeper line would continue. */
interface OpenField {
  name: string;
  indent: string;
  isRepeat: boolean;
}

/** Adds what the lines from `from` up to `to` hold to `found`. */
export function readEntries(lines: Line[], from: number, to: number, block: string, found: Blocks): void {
  const known = knownFields(block);
  let entry: Entry | undefined;
  let open: OpenField | undefined;
  let firstIndent: string | undefined;

  for (let at = from; at < to; at++) {
    const { kind, text } = lines[at]!;
    const content = text.trimStart();
    if (kind !== "comment" || content === "") continue;
    const indent = indentOf(text);
    const field = FIELD.exec(content);
    const name = field?.[1]!.toLowerCase() ?? "";
    const value = field?.[2]!.trim() ?? "";
    const report = (
      message: string,
      remedy: string,
      problem: SourceProblem["kind"] = "malformed-block",
    ): void => {
      found.problems.push({ kind: problem, line: at + 1, message, remedy });
    };
    const isField =
      known.has(name) && (indent === firstIndent || (name === "id" && isEntry(lines, at, known)));

    if (entry && open && !isField && continues(indent, open.indent, known.has(name))) {
      if (!open.isRepeat) entry.fields[open.name] = join(entry.fields[open.name]!, content);
    } else if (name === "id") {
      entry = { id: value, line: at + 1, fields: {} };
      open = firstIndent = undefined;
      if (value) found.entries.push(entry);
      else report(`has a ${block} entry whose id is empty`, "name it on the same line, in snake_case");
    } else if (field && entry) {
      open = { name, indent, isRepeat: Object.hasOwn(entry.fields, name) };
      firstIndent ??= indent;
      if (!open.isRepeat) entry.fields[name] = value;
      else
        report(`gives "${name}" twice in ${entry.id}`, "keep one, or start the next entry with its own id");
    } else if (known.has(name)) {
      report(`has the field "${name}" before any id`, 'start the entry with "id: a_name"');
    } else if (known.has(spoiltName(content))) {
      report(`has a field that cannot be read: ${content}`, `write "${spoiltName(content)}: value"`);
    } else if (entry && /[\p{L}\p{N}]/u.test(content)) {
      open = undefined;
      const remedy = "to continue a value, indent it deeper than its field";
      report(`has a line in ${entry.id} that is neither a field nor part of one`, remedy, "ignored-line");
    }
  }
}

function knownFields(block: string): Set<string> {
  const fields = block === "CONTRACTS" || block === "CHECKS" ? FIELDS[block] : undefined;
  return new Set(["id", ...(fields?.required ?? []), ...(fields?.optional ?? [])]);
}

function indentOf(text: string): string {
  return text.slice(0, text.length - text.trimStart().length);
}

function isDeeper(indent: string, than: string): boolean {
  return widthOf(indent) > widthOf(than);
}

function widthOf(indent: string): number {
  return indent.includes("\t") ? indent.replaceAll("\t", "    ").length : indent.length;
}

/** A known field that is off by one space, or indented with tabs among spaces, is a slip and not a wrapped value. */
function continues(indent: string, fieldIndent: string, isKnownField: boolean): boolean {
  if (!isDeeper(indent, fieldIndent)) return false;
  if (!isKnownField) return true;
  const spaced = (each: string): string => each.replace(/[^\t]/g, " ");
  return widthOf(indent) > widthOf(fieldIndent) + 1 && spaced(indent).startsWith(spaced(fieldIndent));
}

/** A deeply indented `id:` with a field below it is an entry, which a wrapped value must not swallow. */
function isEntry(lines: Line[], at: number, known: Set<string>): boolean {
  const below = lines[at + 1]?.text ?? "";
  const name = FIELD.exec(below.trimStart())?.[1]!.toLowerCase() ?? "";
  return known.has(name) && !isDeeper(indentOf(lines[at]!.text), indentOf(below));
}

function spoiltName(content: string): string {
  const match = SPOILT_FIELD.exec(content);
  return (match?.[1] ?? match?.[2] ?? "").toLowerCase();
}

function join(value: string, more: string): string {
  return value === "" ? more : `${value} ${more}`;
}
