// Edits a file in its own encoding and line ends, leaving every other byte as it is.
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { decode } from "./decode.js";

// === CONTRACTS ===
// id: edit_keeps_other_bytes
//   given: a file in any encoding that msdmd reads, with any line ends
//   then: replacing a range of its text changes no byte outside that range
//   class: safety
// === END CONTRACTS ===

/** The offsets count in the text as the parser has it: no byte-order mark, and `\n` for every line end. */
export interface RangeReplacement {
  start: number;
  end: number;
  replacement: string;
}

const LINE_END = /\r\n?|\n/;

const MULTI_BYTE = ["big5", "euc-jp", "euc-kr", "gb18030", "gbk", "iso-2022-jp", "shift_jis"];

/** The ranges must not overlap. Undefined where the file's encoding cannot hold a replacement. */
export function replaceRanges(bytes: Buffer, edits: readonly RangeReplacement[]): Buffer | undefined {
  // From the last to the first, so that no edit moves one that is still to come.
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .reduceRight<Buffer | undefined>((edited, edit) => edited && replaceRange(edited, edit), bytes);
}

/** Undefined where the file's encoding cannot hold the lines. `after` counts the lines that stay above them. */
export function insertLines(bytes: Buffer, after: number, lines: string[]): Buffer | undefined {
  const text = decode(bytes)
    .text.replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n");
  const above = text
    .split(/(?<=\n)/)
    .slice(0, after)
    .join("");
  const replacement = (/[^\n]$/.test(above) ? "\n" : "") + lines.map((line) => `${line}\n`).join("");
  return replaceRange(bytes, { start: above.length, end: above.length, replacement });
}

function replaceRange(bytes: Buffer, { start, end, replacement }: RangeReplacement): Buffer | undefined {
  const { text, encoding, hasBom } = decode(bytes);
  const [from, to] = [savedOffset(text, start), savedOffset(text, end)];
  const lineEnd = (LINE_END.exec(text.slice(from)) ?? LINE_END.exec(text))?.[0] ?? "\n";
  const written = replacement.split(LINE_END).join(lineEnd);
  const [first, last] = [from, to].map((at) =>
    encode((hasBom ? "\uFEFF" : "") + text.slice(0, at), encoding),
  );
  const middle = encode(written, encoding);
  if (!first || !middle || !last) return undefined;
  const edited = Buffer.concat([bytes.subarray(0, first.length), middle, bytes.subarray(last.length)]);
  // Bytes that mean nothing in the encoding throw the offsets out, which reading the result back shows.
  return decode(edited).text === text.slice(0, from) + written + text.slice(to) ? edited : undefined;
}

/** From an offset in the parser's text to one in the text as saved, which may have a second byte-order mark. */
function savedOffset(text: string, offset: number): number {
  let at = text.startsWith("\uFEFF") ? 1 : 0;
  for (let passed = 0; passed < offset; passed++) at += text[at] === "\r" && text[at + 1] === "\n" ? 2 : 1;
  return at;
}

/** Undefined where the encoding cannot hold the text. */
export function encode(text: string, encoding: string): Buffer | undefined {
  if (encoding === "utf-8") return Buffer.from(text);
  if (encoding === "utf-16le") return Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") return Buffer.from(text, "utf16le").swap16();
  const encoder = (MULTI_BYTE.includes(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(
    encoding,
  );
  try {
    const bytes = Buffer.from(encoder(text));
    // The standard writes a few characters as others, such as the yen sign as a backslash.
    return legacyHookDecode(bytes, encoding) === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}
