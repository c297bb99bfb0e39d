// Finds the exact words that a declaration, a field or a finding is about.
import type { Range } from "vscode-languageserver/node";
import type { Declaration } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { UsageError } from "../../model/usage-error.js";
import type { Tree } from "../../project/tree.js";
import { type FieldPlace, placeOfField } from "../../session/editing/fields.js";
import { editableText } from "../../session/editing/files.js";
import { EditableText } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";

/** The field that each kind of finding is about. For the kinds that are absent here, `detail` names it. */
const FIELD_OF: Record<string, string> = {
  "unknown-contract": "proves",
  "unknown-requirement": "requires",
  "requirement-cycle": "requires",
  "unresolved-call": "call",
  "call-in-contract": "call",
};

export function rangeOfFinding(source: EditableText, entries: Declaration[], found: Finding<string>): Range {
  const { kind, id, line, detail } = found;
  if (kind === "stale-falsifier") return rangeOfStaleEdit(source, found);
  const entry = entries.find((each) => each.id === id && each.line === line);
  if (!entry) return rangeInLine(source, line, detail ?? id, id.slice(id.lastIndexOf(".") + 1));
  if (kind === "unread-field") {
    const place = fieldPlace(source, entry, detail!);
    if (place) return rangeInLine(source, source.positionAt(place.start).line + 1, detail!);
  }
  const field = FIELD_OF[kind] ?? detail ?? "id";
  const word = kind in FIELD_OF ? detail : undefined;
  return rangeOfValue(source, entry, field, word) ?? rangeOfId(source, entry);
}

/** The gap's line is that of its edit. The words at fault are the edit's `find`, unless its file is gone. */
function rangeOfStaleEdit(source: EditableText, { line, message }: Finding<string>): Range {
  const key = message.includes(", which is missing") ? "file" : "find";
  const start = source.startOfLine(line - 1);
  const value = new RegExp(`(?<=\\b${key}: +(?:[|>].*\\s+)?)[^\\s|>].*`).exec(source.text.slice(start));
  return value
    ? between(source, start + value.index, start + value.index + value[0].length)
    : rangeInLine(source, line);
}

export function rangeOfId(source: EditableText, entry: Declaration): Range {
  return rangeOfValue(source, entry, "id") ?? rangeInLine(source, entry.line, entry.id);
}

/** Of one word of the field's value, where the value has that word; else of the whole value. */
export function rangeOfValue(
  source: EditableText,
  entry: Declaration,
  field: string,
  word?: string,
): Range | undefined {
  const place = fieldPlace(source, entry, field);
  if (!place?.words[0]) return undefined;
  const own = place.words.find((each) => each.word === word);
  return own
    ? between(source, own.start, own.start + own.word.length)
    : between(source, place.words[0].start, place.end);
}

/** Of the first of `wanted` that the line holds, else of its text. Lines count from 1. */
export function rangeInLine(source: EditableText, line: number, ...wanted: string[]): Range {
  const [start, text] = [source.startOfLine(line - 1), lineAt(source, line)];
  const words = wanted.find((each) => each !== "" && text.includes(each)) ?? text.trim();
  // A title such as "test" also stands outside its quotes.
  const quoted = ['"', "'", "`"].map((quote) => text.indexOf(quote + words + quote)).find((at) => at >= 0);
  const at = start + (quoted === undefined ? text.indexOf(words) : quoted + 1);
  return between(source, at, at + words.length);
}

export function lineAt(source: EditableText, line: number): string {
  return source.text.slice(source.startOfLine(line - 1), source.startOfLine(line)).replace(/\n$/, "");
}

/** Empty for a file that cannot be read. */
export function textAt(tree: Tree, file: string): EditableText {
  return orNothing(() => editableText(tree, file)) ?? new EditableText("");
}

export function entriesIn({ sources }: Project, file: string): Declaration[] {
  const facts = sources.find((each) => each.file === file);
  return facts ? [...facts.contracts, ...facts.checks] : [];
}

function fieldPlace(source: EditableText, entry: Declaration, field: string): FieldPlace | undefined {
  const isThere = field === "id" || Object.hasOwn(entry.fields, field);
  return isThere ? orNothing(() => placeOfField(source, entry, field)) : undefined;
}

function between(source: EditableText, start: number, end: number): Range {
  return { start: source.positionAt(start), end: source.positionAt(end) };
}

function orNothing<Value>(find: () => Value): Value | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
