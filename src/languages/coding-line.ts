// Reads the `coding:` line with which a Python or Ruby file names its own encoding.
import { normalizeEncoding } from "@exodus/bytes/encoding.js";

/** These languages' names for the encodings that the web calls something else. */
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

/** The legacy encoding that the first two lines declare, as they spell it. */
export function codingLabel(bytes: Buffer): string | undefined {
  const head = bytes
    .toString("latin1", 0, 400)
    .split(/\r\n?|\n/, 2)
    .join("\n");
  const label = /^[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/m.exec(head)?.[1]!.toLowerCase();
  return label?.startsWith("utf") ? undefined : label;
}

/** Its WHATWG name, where that standard has it. */
export function encodingNamed(label: string): string | undefined {
  const bare = label.replace(/[-_]/g, "");
  return [Object.hasOwn(ALIASES, bare) ? ALIASES[bare]! : label, label.replaceAll("_", "-"), bare]
    .map((spelling) => normalizeEncoding(spelling))
    .find((encoding): encoding is string => encoding !== null && encoding !== "replacement");
}
