// Turns a file's bytes into text, by the WHATWG Encoding Standard: a byte-order mark decides, and else a declaration.
import { isAscii, isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding.js";
import { declaredEncoding } from "../languages/coding-line.js";

// === CONTRACTS ===
// id: legacy_text_is_never_guessed
//   given: a file that is not UTF-8, with no byte-order mark and no coding line
//   then: its UTF-8 lines are read as UTF-8 and the others as windows-1252, however short they are
//   class: correctness
// === END CONTRACTS ===

export interface Decoded {
  /** Without the byte-order mark; line ends are as saved. */
  text: string;
  /** A WHATWG encoding name. As there, Latin-1 is read as its superset, windows-1252. */
  encoding: string;
  hasBom: boolean;
}

/** A stretch of a file that is in one encoding. */
export interface Stretch {
  text: string;
  encoding: string;
}

export function decode(bytes: Buffer): Decoded {
  const { stretches, encoding, hasBom } = decodeStretches(bytes);
  return { text: stretches.map(({ text }) => text).join(""), encoding, hasBom };
}

export function decodeStretches(bytes: Buffer): Omit<Decoded, "text"> & { stretches: Stretch[] } {
  const unmarked = unmarkedUtf16(bytes);
  // Nearly every file ends here, before the library has loaded.
  if (!unmarked && isUtf8(bytes)) {
    const text = bytes.toString();
    const hasBom = text.startsWith("\uFEFF");
    return {
      stretches: [{ text: text.slice(hasBom ? 1 : 0), encoding: "utf-8" }],
      encoding: "utf-8",
      hasBom,
    };
  }
  const marked = getBOMEncoding(bytes);
  const hasBom = marked !== null;
  const encoding = marked ?? unmarked ?? declaredEncoding(bytes);
  if (encoding !== undefined && encoding !== "utf-8")
    return { stretches: [{ text: legacyHookDecode(bytes, encoding), encoding }], encoding, hasBom };
  const stretches = mixedStretches(bytes.subarray(hasBom ? 3 : 0));
  const hasUtf8 = hasBom || stretches.some((stretch) => stretch.encoding === "utf-8");
  return { stretches, encoding: hasUtf8 ? "utf-8" : "windows-1252", hasBom };
}

/** Source starts with ASCII, of which UTF-16 makes every other byte zero. That is valid UTF-8 too. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return "utf-16le";
  return bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3] ? "utf-16be" : undefined;
}

/** A file edited on two systems has lines in UTF-8 and lines in windows-1252. Each stretch ends with one such line. */
function mixedStretches(bytes: Buffer): Stretch[] {
  const pieces = bytes.toString("latin1").match(/[^\x80-\xFF]*[\x80-\xFF][^\r\n]*|[^]+/g)!;
  return pieces.map((piece) => {
    const saved = Buffer.from(piece, "latin1");
    return !isAscii(saved) && isUtf8(saved)
      ? { text: saved.toString(), encoding: "utf-8" }
      : { text: new TextDecoder("windows-1252").decode(saved), encoding: "windows-1252" };
  });
}
