// Finds the end of a Python string, whose fields may hold any expression.
export class TokenFault extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const IN_FIELD = /[#"'()[\]{}:]|(?<![\w\x80-\uFFFF])yield(?![\w\x80-\uFFFF])/g;
const IN_STRING = /["'\\\n{}]/g;
const DEEPEST_FIELD = 200;

/** `onYield` hears of a `yield` in a field. */
export function skipString(text: string, open: number, onYield?: () => void, depth = 0): number {
  const prefix = prefixBefore(text, open).toLowerCase();
  const hasFields = prefix.includes("f") || prefix.includes("t");
  const triple = text[open]!.repeat(3);
  const quote = text.startsWith(triple, open) ? triple : text[open]!;
  for (let at = open + quote.length; ;) {
    at = find(IN_STRING, text, at);
    const character = text[at];
    if (character === undefined || (character === "\n" && quote !== triple))
      throw new TokenFault(open, "a string is never closed");
    if (text.startsWith(quote, at)) return at + quote.length;
    if (character === "\\") {
      const isNamedEscape = hasFields && !prefix.includes("r") && text.startsWith("N{", at + 1);
      // A backslash does not escape the brace of a field.
      at += isNamedEscape ? 3 : text[at + 1] === "{" ? 1 : 2;
    } else if (character === "{" && hasFields)
      at = text[at + 1] === "{" ? at + 2 : skipField(text, at, onYield, depth + 1);
    else at++;
  }
}

/** Since Python 3.12 a field is any expression, with comments and strings in the enclosing string's own quotes. */
function skipField(text: string, open: number, onYield: (() => void) | undefined, depth: number): number {
  if (depth > DEEPEST_FIELD) throw new TokenFault(open, "f-strings are nested too deeply");
  let brackets = 0;
  let isFormat = false;
  for (let at = open + 1; ;) {
    at = find(IN_FIELD, text, at);
    const character = text[at];
    if (character === undefined) throw new TokenFault(open, 'an f-string\'s "{" is never closed');
    if (character === "}" && brackets === 0) return at + 1;
    if (isFormat) at = character === "{" ? skipField(text, at, onYield, depth + 1) : at + 1;
    else if (character === "#") at = endOfLine(text, at);
    else if (character === '"' || character === "'") at = skipString(text, at, onYield, depth);
    else {
      if (character === ":") isFormat = brackets === 0;
      else if (character === "d") onYield?.();
      else brackets += "([{".includes(character) ? 1 : -1;
      at++;
    }
  }
}

/** The offset of the last character of the next match, or the end of the text. */
export function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

export function prefixBefore(text: string, quote: number): string {
  if (!"rbfutRBFUT".includes(text[quote - 1] ?? " ")) return "";
  return (
    /(?<![\p{L}\p{N}_])(?:[rbfut]|r[bft]|[bft]r)$/iu.exec(text.slice(Math.max(0, quote - 3), quote))?.[0] ??
    ""
  );
}
