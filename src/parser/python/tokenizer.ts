// Splits Python into statements' first lines and multi-line strings, which is all that an outline needs.
import type { Region } from "../regions.js";

export interface LogicalLine {
  /** Offset of the first character after the indentation. */
  start: number;
  end: number;
  indent: number;
  yields: boolean;
}

export interface Tokens {
  lines: LogicalLine[];
  regions: Region[];
  fault?: { offset: number; message: string };
}

class Fault extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const SIGNIFICANT = /[#"'()[\]{}\n\\]|yield\b/g;
const IN_FIELD = /[#"'()[\]{}:]/g;
const IN_STRING = /["'\\\n{}]/g;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const DEEPEST_FIELD = 200;

export function tokenize(text: string): Tokens {
  const lines: LogicalLine[] = [];
  const regions: Region[] = [];
  try {
    for (let at = 0; at < text.length;) {
      let indent = 0;
      for (; ; at++) {
        const character = text[at];
        if (character === " " || character === "\u00A0") indent++;
        else if (character === "\t") indent += 8 - (indent % 8);
        else if (character === "\f" || character === "\n") indent = 0;
        else break;
      }
      if (text[at] === "#") at = endOfLine(text, at);
      else if (at < text.length) {
        const line = { start: at, end: text.length, indent, yields: false };
        lines.push(line);
        at = readLogicalLine(text, line, regions, lines.length === 1);
      }
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { lines, regions, fault: { offset: error.offset, message: error.message } };
  }
  return { lines, regions };
}

function readLogicalLine(text: string, line: LogicalLine, regions: Region[], isFirst: boolean): number {
  const brackets: number[] = [];
  for (let at = line.start; ;) {
    at = find(SIGNIFICANT, text, at);
    const character = text[at];
    if (character === undefined || (character === "\n" && brackets.length === 0)) {
      if (brackets.length > 0) throw new Fault(brackets[0]!, `"${text[brackets[0]!]}" is never closed`);
      return (line.end = at);
    }
    if (character === "#") at = endOfLine(text, at);
    else if (character === "\\") at += 2;
    else if (character === '"' || character === "'") {
      const start = at - prefixBefore(text, at).length;
      const end = skipString(text, at, 0);
      const isDocstring = isFirst && start === line.start && /^[ru]?["']/i.test(text.slice(start, at + 1));
      regions.push({ kind: isDocstring ? "comment" : "string", start, end });
      at = end;
    } else {
      if ("([{".includes(character)) brackets.push(at);
      else if (")]}".includes(character) && text[brackets.pop() ?? -1] !== "([{"[")]}".indexOf(character)]) {
        throw new Fault(at, `"${character}" closes nothing`);
      }
      at++;
    }
    if (character === "d") line.yields ||= !WORD_CHARACTER.test(text[at - 6] ?? "");
  }
}

/** The offset of the last character of the next match, or the end of the text. */
function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function prefixBefore(text: string, quote: number): string {
  if (!"rbfutRBFUT".includes(text[quote - 1] ?? " ")) return "";
  return (
    /(?<![\p{L}\p{N}_])(?:[rbfut]|r[bft]|[bft]r)$/iu.exec(text.slice(Math.max(0, quote - 3), quote))?.[0] ??
    ""
  );
}

function skipString(text: string, open: number, depth: number): number {
  const prefix = prefixBefore(text, open).toLowerCase();
  const hasFields = prefix.includes("f") || prefix.includes("t");
  const triple = text[open]!.repeat(3);
  const quote = text.startsWith(triple, open) ? triple : text[open]!;
  for (let at = open + quote.length; ;) {
    at = find(IN_STRING, text, at);
    const character = text[at];
    if (character === undefined || (character === "\n" && quote !== triple))
      throw new Fault(open, "a string is never closed");
    if (text.startsWith(quote, at)) return at + quote.length;
    if (character === "\\") {
      const isNamedEscape = hasFields && !prefix.includes("r") && text.startsWith("N{", at + 1);
      // A backslash does not escape the brace of a field.
      at += isNamedEscape ? 3 : text[at + 1] === "{" ? 1 : 2;
    } else if (character === "{" && hasFields)
      at = text[at + 1] === "{" ? at + 2 : skipField(text, at, depth + 1);
    else at++;
  }
}

/** Since Python 3.12 a field is any expression, with comments and strings in the enclosing string's own quotes. */
function skipField(text: string, open: number, depth: number): number {
  if (depth > DEEPEST_FIELD) throw new Fault(open, "f-strings are nested too deeply");
  let brackets = 0;
  let isFormat = false;
  for (let at = open + 1; ;) {
    at = find(IN_FIELD, text, at);
    const character = text[at];
    if (character === undefined) throw new Fault(open, 'an f-string\'s "{" is never closed');
    if (character === "}" && brackets === 0) return at + 1;
    if (isFormat) at = character === "{" ? skipField(text, at, depth + 1) : at + 1;
    else if (character === "#") at = endOfLine(text, at);
    else if (character === '"' || character === "'") at = skipString(text, at, depth);
    else {
      if (character === ":") isFormat = brackets === 0;
      else brackets += "([{".includes(character) ? 1 : -1;
      at++;
    }
  }
}
