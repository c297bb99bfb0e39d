// Finds where a declaration's id or field stands in its file, however its value is wrapped.
import type { Declaration } from "../../model/declaration.js";
import { regexLiteral } from "../../model/regex-literal.js";
import { UsageError } from "../../model/usage-error.js";
import type { EditableText } from "./text-edit.js";

export interface FieldPlace {
  /** The offset of its first line. */
  start: number;
  /** The offset after the last word of its value. */
  end: number;
  /** The value's words, which commas and white space separate. */
  words: { word: string; start: number }[];
}

const BEFORE_NAME = /^[^\p{L}\p{N}\n]*/u.source;
/** White space and commas, and the comment marks that open a wrapped line. */
const BETWEEN_WORDS = /(?:[\s,\p{Cf}]|(?<=\n[\s\p{Cf}#/*-]*)[#/*-])*?/u.source;

export function placeOfField(source: EditableText, entry: Declaration, name: string): FieldPlace {
  const words = (name === "id" ? entry.id : (entry.fields[name] ?? "")).split(/[\s,]+/).filter(Boolean);
  const value = words.map((word) => `${BETWEEN_WORDS}(${regexLiteral(word)})`);
  const field = new RegExp(`${BEFORE_NAME}${name}\\s*:${value.join("")}`, "dgimu");
  field.lastIndex = source.startOfLine(entry.line - 1);
  const [whole, ...places] = field.exec(source.text)?.indices ?? [];
  if (!whole) {
    throw new UsageError(
      `${entry.file}:${entry.line} has a "${name}" that cannot be edited safely; write it on one plain line. No file was changed`,
    );
  }
  return {
    start: whole[0],
    end: whole[1],
    words: places.map((place, at) => ({ word: words[at]!, start: place![0] })),
  };
}

/** What can be an id: one word that a list, a comment and a baseline line can all hold. */
export function requireId(id: string): void {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:/-]*$/u.test(id) && !/^(?:hmmm|none)$/i.test(id)) return;
  throw new UsageError(`"${id}" cannot be an id; write one word in snake_case, such as refund_is_capped`);
}
