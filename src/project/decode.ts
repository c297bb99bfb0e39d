// Turns a file's bytes into text, whichever way its editor saved it.
import { isUtf8 } from "node:buffer";

export interface Decoded {
  /** Without the byte-order mark; line ends are as saved. */
  text: string;
  /** A WHATWG encoding name. As there, Latin-1 is read as its superset, windows-1252. */
  encoding: string;
  hasBom: boolean;
}

const BYTE_ORDER_MARKS: [string, number[]][] = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];

/** Python's names for the encodings that the web calls something else. */
const ALIASES: Record<string, string> = {
  cp874: "windows-874",
  cp932: "shift_jis",
  cp936: "gbk",
  cp949: "euc-kr",
  cp950: "big5",
  eucjp: "euc-jp",
  euckr: "euc-kr",
  latin9: "iso-8859-15",
  maccyrillic: "x-mac-cyrillic",
  macroman: "macintosh",
  shiftjis: "shift_jis",
};

/** Bytes 0x80 to 0x9F of windows-1252, which some releases of Node's TextDecoder read as control characters. */
const WINDOWS_EXTRAS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";

export function decode(bytes: Buffer): Decoded {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  const encoding = marked?.[0] ?? unmarkedEncoding(bytes);
  const body = marked ? bytes.subarray(marked[1].length) : bytes;
  const hasBom = marked !== undefined;
  if (encoding === undefined) return { ...decodeByLine(body), hasBom };
  const isMixed = hasBom && encoding === "utf-8" && !isUtf8(body);
  return { text: isMixed ? decodeByLine(body).text : decodeAs(body, encoding), encoding, hasBom };
}

export function decodeAs(bytes: Buffer, encoding: string): string {
  if (encoding === "utf-8") return bytes.toString();
  if (encoding !== "windows-1252") return new TextDecoder(encoding).decode(bytes);
  return bytes
    .toString("latin1")
    .replace(/[\x80-\x9F]/g, (byte) => WINDOWS_EXTRAS[byte.charCodeAt(0) - 0x80]!);
}

/** A file edited on two systems can have lines in UTF-8 and lines in Latin-1. */
function decodeByLine(bytes: Buffer): Omit<Decoded, "hasBom"> {
  let encoding = "windows-1252";
  const text = bytes.toString("latin1").replace(/[\x80-\xFF][^\r\n]*/g, (rest) => {
    const piece = Buffer.from(rest, "latin1");
    return decodeAs(piece, isUtf8(piece) ? (encoding = "utf-8") : "windows-1252");
  });
  return { text, encoding };
}

function unmarkedEncoding(bytes: Buffer): string | undefined {
  // Source starts with ASCII, of which UTF-16 makes every other byte zero.
  if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return "utf-16le";
  if (bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3]) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : declaredEncoding(bytes);
}

/** Python's and Ruby's `coding:` line. */
function declaredEncoding(bytes: Buffer): string | undefined {
  const head = bytes
    .toString("latin1", 0, 400)
    .split(/\r\n?|\n/, 2)
    .join("\n");
  const label = /^[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/m.exec(head)?.[1]!.toLowerCase();
  if (label === undefined || label.startsWith("utf")) return undefined;
  const bare = label.replace(/[-_]/g, "");
  for (const spelling of [ALIASES[bare] ?? label, label.replaceAll("_", "-"), bare]) {
    try {
      return new TextDecoder(spelling).encoding;
    } catch {
      // Not a label that this Node knows.
    }
  }
  return undefined;
}
