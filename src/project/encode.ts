// Edits a file in its own encoding and line ends, leaving every other byte as it is.
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { decode, decodeStretches } from "./decode.js";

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

const MULTI_BYTE = ["big5", "euc-jp", "euc-kr", "gb18030", "gbk", "iso-2022-jp", "shift_jis"];

/** The ranges must not overlap. Undefined where the file's encoding cannot hold a replacement. */
export function replaceRanges(bytes: Buffer, edits: readonly RangeReplacement[]): Buffer | undefined {
  // From the last to the first, so that no edit moves one that is still to come.
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .reduceRight<Buffer | undefined>((edited, edit) => edited && replaceRange(edited, edit), bytes);
}

function replaceRange(bytes: Buffer, { start, end, replacement }: RangeReplacement): Buffer | undefined {
  const { text, encoding } = decode(bytes);
  const [from, to] = [savedOffset(text, start), savedOffset(text, end)];
  const lineEnd = /\r\n?|\n/.exec(text.slice(from))?.[0] ?? firstLineEnd(text);
  const written = replacement.replace(/\r\n?|\n/g, lineEnd);
  const [first, last] = [placeInBytes(bytes, from), placeInBytes(bytes, to)];
  if (!first || !last) return undefined;
  // In a file that mixes two encodings, the line may need the other one. Reading the result back settles it.
  for (const candidate of new Set([encoding, first.encoding, last.encoding])) {
    const middle = encode(written, candidate);
    const edited = middle && Buffer.concat([bytes.subarray(0, first.at), middle, bytes.subarray(last.at)]);
    if (edited && decode(edited).text === text.slice(0, from) + written + text.slice(to)) return edited;
  }
  return undefined;
}

/** From an offset in the parser's text to one in the text as saved, which may have a second byte-order mark. */
function savedOffset(text: string, offset: number): number {
  let at = text.startsWith("\uFEFF") ? 1 : 0;
  for (let passed = 0; passed < offset; passed++) at += text[at] === "\r" && text[at + 1] === "\n" ? 2 : 1;
  return at;
}

/** Undefined past bytes that mean nothing in the file's encoding, since the text does not say how many they are. */
function placeInBytes(bytes: Buffer, offset: number): { at: number; encoding: string } | undefined {
  const { stretches, encoding: whole, hasBom } = decodeStretches(bytes);
  let at = hasBom ? encode("\uFEFF", whole)!.length : 0;
  let left = offset;
  for (const { text, encoding } of stretches) {
    const passed = encode(text.slice(0, left), encoding);
    if (!passed) return undefined;
    at += passed.length;
    if (left <= text.length) return { at, encoding };
    left -= text.length;
  }
  throw new RangeError(`offset ${offset} is past the end of the text`);
}

/** Undefined where the file's encoding cannot hold the lines. `after` counts the lines that stay above them. */
export function insertLines(bytes: Buffer, after: number, lines: string[]): Buffer | undefined {
  const { text, encoding, hasBom } = decode(bytes);
  const lineEnd = firstLineEnd(text);
  const { offset, isLineStart } = endOfLines(bytes, after, encoding, hasBom);
  const inserted = encode(
    (isLineStart ? "" : lineEnd) + lines.map((line) => line + lineEnd).join(""),
    encoding,
  );
  return inserted && Buffer.concat([bytes.subarray(0, offset), inserted, bytes.subarray(offset)]);
}

function endOfLines(
  bytes: Buffer,
  count: number,
  encoding: string,
  hasBom: boolean,
): { offset: number; isLineStart: boolean } {
  const width = encoding.startsWith("utf-16") ? 2 : 1;
  const unitAt = (at: number): number | undefined => {
    if (at + width > bytes.length) return undefined;
    return encoding === "utf-16be" ? bytes.readUInt16BE(at) : bytes.readUIntLE(at, width);
  };
  let offset = hasBom ? (width === 2 ? 2 : 3) : 0;
  let isLineStart = true;
  for (let seen = 0; seen < count && offset < bytes.length; offset += width) {
    isLineStart = unitAt(offset) === 0x0a || (unitAt(offset) === 0x0d && unitAt(offset + width) !== 0x0a);
    if (isLineStart) seen++;
  }
  return { offset, isLineStart };
}

function firstLineEnd(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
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
