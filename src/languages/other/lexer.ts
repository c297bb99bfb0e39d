// Just enough lexing of a language to find its strings and block comments.
import type { Region } from "../../parser/regions.js";

/** Every pattern is the source of a regular expression with no capturing group, under the `m` flag. */
export interface Syntax {
  /** What is passed over whole: line comments, character literals and the like. */
  skipped: string;
  /** The first that matches wins. */
  forms: Form[];
}

export type Form = Delimited | Heredoc;

export interface Delimited {
  opens: string;
  ending(opener: string): FormEnd;
  isComment?: true;
}

export interface FormEnd {
  closes: string;
  /** What hides a closer, such as an escape. */
  skipped?: string;
  /** What opens the same form again, inside it. */
  nests?: string;
  /** What opens code inside it. It ends in the bracket whose partner closes that code. */
  interpolates?: string;
  /** An unescaped line end shows that this was no string. */
  isOneLine?: true;
}

/** Its text starts on the line below the opener. */
export interface Heredoc {
  opens: string;
  lastLine(opener: string): string;
}

export interface Lexed {
  regions: Region[];
  /** The offset of the first string or comment that is never closed. */
  unclosed: number | undefined;
}

const PARTNERS: Record<string, string> = { "(": ")", "{": "}" };
const DEEPEST = 50;

export function lex(text: string, { skipped, forms }: Syntax): Lexed {
  const lexed: Lexed = { regions: [], unclosed: undefined };
  const tokens = `${skipped}|${forms.map(({ opens }) => `(${opens})`).join("|")}`;
  const patterns = new Map<string, RegExp>();
  /** Closers that the rest of the text lacks. Looking for each again would take quadratic time. */
  const missing = new Set<string>();

  function next(source: string, from: number): RegExpExecArray | null {
    if (!patterns.has(source)) patterns.set(source, new RegExp(source, "gm"));
    patterns.get(source)!.lastIndex = from;
    return patterns.get(source)!.exec(text);
  }

  /** Returns the offset after the partner of `bracket`. */
  function skipCode(from: number, depth: number, bracket?: string): number | undefined {
    const brackets = bracket ? `|[${bracket}${PARTNERS[bracket]}]` : "";
    const heredocs: string[] = [];
    let [at, open] = [from, 1];
    for (let match; (match = next(tokens + brackets + (heredocs.length > 0 ? "|\\n" : ""), at));) {
      const [token, start] = [match[0], match.index];
      const form = forms[match.findIndex((group, number) => number > 0 && group !== undefined) - 1];
      at = start + token.length;
      if (form && "lastLine" in form) heredocs.push(form.lastLine(token));
      else if (form) {
        const ending = form.ending(token);
        const end = missing.has(ending.closes) ? undefined : skipDelimited(at, ending, depth);
        if (end === undefined && !ending.isOneLine) lexed.unclosed ??= start;
        if (end !== undefined && depth === 0)
          lexed.regions.push({ kind: form.isComment ? "comment" : "string", start, end });
        at = end ?? at;
      } else if (token === "\n")
        for (const lastLine of heredocs.splice(0)) at = skipHeredoc(at, lastLine, depth);
      else if (token === bracket) open++;
      else if (bracket && token === PARTNERS[bracket] && --open === 0) return at;
    }
    return undefined;
  }

  /** With no last line in sight, the opener was an operator. */
  function skipHeredoc(start: number, lastLine: string, depth: number): number {
    const last = missing.has(lastLine) ? null : next(lastLine, start);
    if (!last) missing.add(lastLine);
    const end = last ? last.index + last[0].length : start;
    if (last && depth === 0) lexed.regions.push({ kind: "string", start, end });
    return end;
  }

  function skipDelimited(from: number, ending: FormEnd, depth: number): number | undefined {
    const { closes, skipped: escape, nests, interpolates, isOneLine } = ending;
    const source = [interpolates, escape, closes, nests, isOneLine && "\\n"]
      .map((each) => `(${each ?? "(?!)"})`)
      .join("|");
    let [at, open]: [number | undefined, number] = [from, 1];
    for (let match; at !== undefined && (match = next(source, at));) {
      at = match.index + match[0].length;
      if (match[1] !== undefined) at = depth < DEEPEST ? skipCode(at, depth + 1, match[1].at(-1)) : undefined;
      else if (match[3] !== undefined && --open === 0) return at;
      else if (match[4] !== undefined) open++;
      else if (match[5] !== undefined) return undefined;
    }
    missing.add(closes);
    return undefined;
  }

  skipCode(0, 0);
  return lexed;
}
