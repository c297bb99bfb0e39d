// Splits code in any language into tokens and statements, leaving out comments and what formatters add or remove.
import { markerOf } from "../../../languages/index.js";
import { indentOf } from "../../text-edits.js";

export interface CodeToken {
  /** What two tokens are compared by. A name after a dot, or one that labels a value, differs from a variable's. */
  key: string;
  start: number;
  end: number;
  /** A `literal` is a number, or a piece of a string outside its `{…}`. */
  kind: "name" | "keyword" | "literal" | "sign";
  /** It is among the arguments of a call, or in an index. */
  isArgument: boolean;
}

/** The indexes of a run of tokens. The end is exclusive. */
export interface Range {
  from: number;
  to: number;
}

/** One logical line: a simple statement, or the header of a block. */
export interface LogicalLine extends Range {
  indent: string;
}

export interface Code {
  text: string;
  tokens: CodeToken[];
  statements: LogicalLine[];
}

const STRING = /"""[^]*?"""|'''[^]*?'''|`(?:[^`\\]|\\[^])*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/u.source;
const WORD_OR_SIGN = /[\p{L}\p{N}_$]+|\?\.|[-+*/%<>=!&|?^]+|\\.|\S/u.source;
const COMMENTS = { "#": "#.*", "//": String.raw`\/\/.*|\/\*[^]*?\*\/`, "--": "--.*" };
const KEYWORDS = new Set(
  `and as async await break case catch class const continue def default defer del do elif else except export extends
  false False finally fn for func function if in instanceof is lambda let new nil None not null of or pass raise range
  return static switch throw true True try typeof undefined var void while with yield`.split(/\s+/),
);

export function codeOf(file: string, text: string): Code {
  const marker = markerOf(file);
  const pattern = new RegExp(`(${marker ? COMMENTS[marker] : "(?!)"})|(${STRING})|${WORD_OR_SIGN}`, "gu");
  const all = [...text.matchAll(pattern)].flatMap(({ 0: piece, 1: comment, 2: string, index }) =>
    comment ? [] : string ? piecesOfString(string, index) : tokenOf(piece, index),
  );
  const tokens = withoutLayout(all, text);
  return { text, tokens, statements: statementsOf(all, new Set(tokens), text) };
}

/** How many brackets a token opens: 1, 0 or -1. */
export function depthChange({ key }: CodeToken): number {
  return /^[([{]$/.test(key) ? 1 : /^[)\]}]$/.test(key) ? -1 : 0;
}

export function statementAt({ statements }: Code, token: number): number {
  return statements.findLastIndex(({ from }) => from <= token);
}

export function indentAt(text: string, offset: number): string {
  return indentOf(text.slice(offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1, offset));
}

function tokenOf(piece: string, start: number): CodeToken {
  const word = /^\p{N}/u.test(piece) ? "literal" : KEYWORDS.has(piece) ? "keyword" : "name";
  const kind = /^[\p{L}\p{N}_$]/u.test(piece) ? word : "sign";
  return { key: piece === "elif" ? "if" : piece, start, end: start + piece.length, kind, isArgument: false };
}

/** A falsifier may edit part of a string, and a renamed variable may stand in its `{…}`. */
function piecesOfString(string: string, start: number): CodeToken[] {
  let depth = 0;
  return [...string.matchAll(/[\p{L}\p{N}_]+|\s+|[^]/gu)].map(({ 0: piece, index }) => {
    if (piece === "{") depth++;
    if (piece === "}" && depth > 0) depth--;
    const token = tokenOf(piece, start + index);
    if (depth > 0 && (token.kind === "name" || piece === ".")) return token;
    return { ...token, key: `"${piece === "'" ? '"' : piece}`, kind: "literal" };
  });
}

/** Leaves out semicolons, trailing commas, and brackets that only wrap lines or an arrow's one parameter. */
function withoutLayout(all: CodeToken[], text: string): CodeToken[] {
  const layout = new Set<CodeToken>();
  const open: number[] = [];
  const keyAt = (at: number): string => all[at]?.key ?? "";
  for (const [at, token] of all.entries()) {
    if (token.key === ";" || (token.key === "," && /^[)\]}]?$/.test(keyAt(at + 1)))) layout.add(token);
    if (token.key === "(") open.push(at);
    const first = token.key === ")" ? open.pop() : undefined;
    if (first === undefined) continue;
    const wrapsStatement =
      /^(?:return|=|=>)$/.test(keyAt(first - 1)) &&
      /^;?[ \t]*(?:\n|$)/.test(text.slice(token.end, token.end + 80));
    const wrapsCondition = /^(?:if|while)$/.test(keyAt(first - 1)) && keyAt(at + 1) === ":";
    const wrapsLines = text[all[first]!.end] === "\n" && (wrapsStatement || wrapsCondition);
    if (wrapsLines || (at === first + 2 && keyAt(at + 1) === "=>")) layout.add(all[first]!).add(token);
  }
  return all.filter((token) => !layout.has(token));
}

/** Also completes each token with what only the brackets around it show. */
function statementsOf(all: CodeToken[], kept: Set<CodeToken>, text: string): LogicalLine[] {
  const statements: LogicalLine[] = [];
  const open: { key: string; isCall: boolean }[] = [];
  let [count, hasEnded] = [0, true];
  for (const [at, token] of all.entries()) {
    const [previous, next, inner] = [all[at - 1], all[at + 1], open.at(-1)];
    token.isArgument = inner?.isCall ?? false;
    const isLabel =
      (inner?.key === "(" && next?.key === "=") ||
      (inner?.key === "{" && next?.key === ":" && /^[{,]$/.test(previous!.key));
    if (/^\??\.$/.test(previous?.key ?? "") && /^(?:name|keyword)$/.test(token.kind))
      Object.assign(token, { key: `.${token.key}`, kind: "name" });
    else if (token.kind === "name" && isLabel) token.key = `=${token.key}`;
    if (kept.has(token)) {
      if (hasEnded) statements.push({ from: count, to: count, indent: indentAt(text, token.start) });
      statements.at(-1)!.to = ++count;
      hasEnded = false;
    }
    if (depthChange(token) > 0) {
      const followsValue = previous?.kind === "name" || /^[)\]]$/.test(previous?.key ?? "");
      open.push({ key: token.key, isCall: token.key !== "{" && (followsValue || token.isArgument) });
    }
    // A bracket in a regular expression may have no partner, so a closing one looks for its own kind.
    const partner =
      depthChange(token) < 0 ? open.findLastIndex(({ key }) => key === "([{"[")]}".indexOf(token.key)]) : -1;
    if (partner >= 0) open.length = partner;
    const endsLine = next !== undefined && text.slice(token.end, next.start).includes("\n");
    const continues =
      /^(?:&&|\|\||\?\?|[-+*/?=.]|=>)$/.test(token.key) || /^(?:\??\.|&&|\|\||[?:{])$/.test(next?.key ?? "");
    if ((open.at(-1)?.key ?? "{") === "{" && endsLine && !continues) hasEnded = true;
  }
  return statements;
}
