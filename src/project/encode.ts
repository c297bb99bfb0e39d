// Inserts lines into a file in its own encoding and line ends, leaving every other byte as it is.
import { decode, decodeAs } from "./decode.js";

/** Undefined where the file's encoding cannot hold the lines. `after` counts the lines that stay above them. */
export function insertLines(bytes: Buffer, after: number, lines: string[]): Buffer | undefined {
  const { text, encoding, hasBom } = decode(bytes);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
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

export function encode(text: string, encoding: string): Buffer | undefined {
  if (encoding === "utf-16le") return Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") return Buffer.from(text, "utf16le").swap16();
  if (encoding === "utf-8" || !/[^\0-\u007F]/.test(text)) return Buffer.from(text);
  const table = tableFor(encoding);
  const pieces = Array.from(text, (character) => table.get(character));
  return pieces.every((piece) => piece !== undefined) ? Buffer.from(pieces.flat()) : undefined;
}

const tables = new Map<string, Map<string, number[]>>();

/** Node decodes legacy encodings but encodes none, so this asks what each sequence of one or two bytes means. */
function tableFor(encoding: string): Map<string, number[]> {
  if (tables.has(encoding)) return tables.get(encoding)!;
  const table = new Map<string, number[]>();
  for (let code = 0xffff; code >= 0; code = code === 0x8000 ? 0xff : code - 1) {
    const sequence = code > 0xff ? [code >> 8, code & 0xff] : [code];
    const character = decodeAs(Buffer.from(sequence), encoding);
    if (character.length === 1 && character !== "\uFFFD") table.set(character, sequence);
  }
  tables.set(encoding, table);
  return table;
}
