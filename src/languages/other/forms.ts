// The kinds of string and comment that several languages share.
import type { Delimited, FormEnd } from "./lexer.js";

export const ESCAPE = String.raw`\\[^]`;
export const SLASH_COMMENT = String.raw`//.*`;
/** A quote mark that is not one of these, such as Rust's lifetime, pairs with nothing. */
export const CHARACTER = String.raw`'(?:[^'\\\n]|\\.[^'\n]{0,9})'`;

const PARTNERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export function literal(text: string): string {
  return text.replace(/[^\w\s]/g, "\\$&");
}

/** Opens and closes with the same mark. */
export function quoted(mark: string, ending: Partial<FormEnd> = {}): Delimited {
  return { opens: literal(mark), ending: () => ({ closes: literal(mark), ...ending }) };
}

export function blockComment(opener: string, closer: string, nesting: "nests" | "flat"): Delimited {
  const ending = { closes: literal(closer), ...(nesting === "nests" && { nests: literal(opener) }) };
  return { opens: literal(opener), ending: () => ending, isComment: true };
}

export function partnerOf(delimiter: string): string {
  return PARTNERS[delimiter] ?? delimiter;
}

export const ONE_LINE_STRING = quoted('"', { skipped: ESCAPE, isOneLine: true });
