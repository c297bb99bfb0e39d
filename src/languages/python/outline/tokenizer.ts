// Splits Python into statements and strings, which is all that an outline needs.
import type { Region } from "../../../parser/regions.js";
import { endOfLine, TokenFault, find, prefixBefore, skipString } from "./strings.js";

/** A simple statement, or a compound statement's header without its colon. */
export interface Statement {
  start: number;
  end: number;
  /** One that follows its header on the same line counts as indented below it. */
  indent: number;
  /** It holds a `yield` that is not a lambda's. */
  yields: boolean;
  /** The offset of each `=` that assigns. */
  assigns: number[] | undefined;
}

export interface Tokens {
  statements: Statement[];
  regions: Region[];
  fault?: { offset: number; message: string };
}

interface Lambda {
  depth: number;
  inBody: boolean;
  inOuterBody: boolean;
}

const ALWAYS = String.raw`[#"'()[\]{}\\]|yield\b|lambda\b`;
const IN_NAME = /[\w\x80-\uFFFF]/;
const IN_BRACKETS = new RegExp(ALWAYS, "g");
const IN_LAMBDA = new RegExp(String.raw`${ALWAYS}|[\n;:,]`, "g");
const AT_TOP = new RegExp(String.raw`${ALWAYS}|[\n;]|[:=](?!=)`, "g");
const COMPOUND =
  /(?:def|class|async|if|elif|else|for|while|try|except|finally|with|case(?![ \t]*[:=.,]))(?!\p{ID_Continue})/uy;
const SPACE = /(?:[ \t\f\u00A0]|\\\n)*/y;

export function tokenize(text: string): Tokens {
  const tokens: Tokens = { statements: [], regions: [] };
  try {
    for (let at = 0; at < text.length;) {
      let indent = 0;
      for (; ; at++) {
        const character = text[at];
        if (character === " " || character === "\u00A0") indent++;
        else if (character === "\t") indent += 8 - (indent % 8);
        else if (character === "\f" || character === "\n") indent = 0;
        else if (character === "\\" && text[at + 1] === "\n" && indent === 0) at++;
        else break;
      }
      at = readLogicalLine(text, at, indent, tokens);
    }
  } catch (error) {
    if (!(error instanceof TokenFault)) throw error;
    tokens.fault = { offset: error.offset, message: error.message };
  }
  return tokens;
}

function readLogicalLine(text: string, from: number, lineIndent: number, tokens: Tokens): number {
  for (let [at, indent] = [from, lineIndent]; ; at++) {
    at = skipSpace(text, at);
    if (text[at] === "#") return endOfLine(text, at);
    if (at >= text.length || text[at] === "\n") return at;
    const statement = { start: at, end: text.length, indent, yields: false, assigns: undefined };
    tokens.statements.push(statement);
    at = statement.end = readStatement(text, statement, tokens);
    if (text[at] === ":") indent++;
    else if (text[at] !== ";") return at;
  }
}

function readStatement(text: string, statement: Statement, { statements, regions }: Tokens): number {
  const brackets: number[] = [];
  const lambdas: Lambda[] = [];
  const onYield = (): void => void (statement.yields ||= !isInBody(lambdas.at(-1)));
  for (let at = statement.start; ; at++) {
    at = find(lambdas.length > 0 ? IN_LAMBDA : brackets.length > 0 ? IN_BRACKETS : AT_TOP, text, at);
    const character = text[at];
    const depth = brackets.length;
    if (character === undefined && depth > 0)
      throw new TokenFault(brackets[0]!, `"${text[brackets[0]!]}" is never closed`);
    if (character === undefined || (depth === 0 && (character === "\n" || character === ";"))) return at;

    if (character === "#") at = endOfLine(text, at) - 1;
    else if (character === "\\") at++;
    else if (character === '"' || character === "'") {
      const start = at - prefixBefore(text, at).length;
      const isDocstring =
        statements.length === 1 && start === statement.start && /^[ru]?["']/i.test(text.slice(start, at + 1));
      const end = skipString(text, at, onYield);
      regions.push({ kind: isDocstring ? "comment" : "string", start, end });
      at = end - 1;
    } else if ("([{".includes(character)) brackets.push(at);
    else if (")]}".includes(character)) {
      if (text[brackets.pop() ?? -1] !== "([{"[")]}".indexOf(character)])
        throw new TokenFault(at, `"${character}" closes nothing`);
      while (lambdas.at(-1)?.depth === depth) lambdas.pop();
    } else if (character === "=") {
      if (!"=!<>:+-*/%&|^@".includes(text[at - 1]!)) (statement.assigns ??= []).push(at);
    } else if (character === "," || character === ":") {
      while (lambdas.at(-1)?.depth === depth && lambdas.at(-1)!.inBody) lambdas.pop();
      if (character === ",") continue;
      if (lambdas.at(-1)?.depth === depth) lambdas.at(-1)!.inBody = true;
      else if (depth === 0 && isCompound(text, statement.start)) return at;
    } else if (character === "d" && isWord(text, at - 4, at + 1)) onYield();
    else if (character === "a" && isWord(text, at - 5, at + 1))
      lambdas.push({ depth, inBody: false, inOuterBody: isInBody(lambdas.at(-1)) });
  }
}

function isInBody(lambda: Lambda | undefined): boolean {
  return !!lambda && (lambda.inBody || lambda.inOuterBody);
}

function isWord(text: string, start: number, end: number): boolean {
  return !IN_NAME.test(text.charAt(start - 1) + text.charAt(end));
}

function skipSpace(text: string, from: number): number {
  if (text.charCodeAt(from) > 0x20 && text.charCodeAt(from) < 0xa0 && text[from] !== "\\") return from;
  SPACE.lastIndex = from;
  return SPACE.test(text) ? SPACE.lastIndex : text.length;
}

function isCompound(text: string, start: number): boolean {
  COMPOUND.lastIndex = start;
  return COMPOUND.test(text);
}
