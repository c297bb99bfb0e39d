// Turns a file's bytes into text, whichever way its editor saved it.
import { isUtf8 } from "node:buffer";

export interface Decoded {
  /** Without the byte-order mark; line ends are as saved. */
  text: string;
  /** A WHATWG encoding label, or `latin1` for the byte-for-byte reading. */
  encoding: string;
  hasBom: boolean;
}

const BYTE_ORDER_MARKS: [string, number[]][] = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];

export function decode(bytes: Buffer): Decoded {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  const encoding = marked?.[0] ?? unmarkedEncoding(bytes);
  const body = marked ? bytes.subarray(marked[1].length) : bytes;
  const text =
    encoding === "utf-8" || encoding === "latin1"
      ? body.toString(encoding)
      : new TextDecoder(encoding).decode(body);
  return { text, encoding, hasBom: marked !== undefined };
}

function unmarkedEncoding(bytes: Buffer): string {
  // Source starts with ASCII, of which UTF-16 makes every other byte zero.
  if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return "utf-16le";
  if (bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3]) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : (declaredEncoding(bytes) ?? "latin1");
}

/** Python's and Ruby's `coding:` line. */
function declaredEncoding(bytes: Buffer): string | undefined {
  const head = bytes
    .toString("latin1", 0, 400)
    .split(/\r\n?|\n/, 2)
    .join("\n");
  const label = /^[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/m.exec(head)?.[1];
  if (label === undefined || /^(utf|latin[-_]?1|iso[-_]?8859[-_]1$)/i.test(label)) return undefined;
  for (const spelling of [label, label.replaceAll("_", "-")]) {
    try {
      return new TextDecoder(spelling).encoding;
    } catch {
      // Not a label that this Node knows.
    }
  }
  return undefined;
}
