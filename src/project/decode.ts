// Turns a file's bytes into text, by the WHATWG Encoding Standard: a byte-order mark decides, and else a declaration.
import { isAscii, isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding.js";
import { codingLabel, encodingNamed } from "../languages/coding-line.js";

// === CONTRACTS ===
// id: legacy_text_is_never_guessed
//   given: a file that is not UTF-8, with no byte-order mark and no coding line
//   then: it is read as windows-1252, however short it is, and is called flawed if some of its lines are UTF-8
//   class: correctness
// === END CONTRACTS ===

/** What to say of a file whose text has NULs in it. */
export const NOT_TEXT =
  "is binary, or in an encoding other than UTF-8, Latin-1 or UTF-16 with a byte-order mark";

export interface Decoded {
  /** Without the byte-order mark; line ends are as saved. */
  text: string;
  /** A WHATWG encoding name. As there, Latin-1 is read as its superset, windows-1252. */
  encoding: string;
  hasBom: boolean;
  /** Why some of the text's letters are wrong, in words that follow the file's name. */
  flaw?: string | undefined;
}

export function decode(bytes: Buffer): Decoded {
  // Nearly every file ends here, before the library has loaded.
  if (isUtf8(bytes)) {
    const text = bytes.toString();
    const hasBom = text.startsWith("\uFEFF");
    return { text: text.slice(hasBom ? 1 : 0), encoding: "utf-8", hasBom };
  }
  const marked = getBOMEncoding(bytes);
  const label = marked ? undefined : codingLabel(bytes);
  const stated = marked ?? (label && encodingNamed(label));
  const encoding = stated ?? "windows-1252";
  const unknown = label && !stated ? `is in ${label}, which msdmd cannot read` : undefined;
  const flaw = unknown ?? (stated === undefined || stated === "utf-8" ? mixtureIn(bytes) : undefined);
  return { text: legacyHookDecode(bytes, encoding), encoding, hasBom: marked !== null, flaw };
}

/** A file that was edited on two systems can have some lines in UTF-8, and no one encoding reads it right. */
function mixtureIn(bytes: Buffer): string | undefined {
  const lines = bytes
    .toString("latin1")
    .split(/\r\n?|\n/)
    .map((line) => Buffer.from(line, "latin1"));
  const hasUtf8 = getBOMEncoding(bytes) !== null || lines.some((line) => !isAscii(line) && isUtf8(line));
  const stray = lines.findIndex((line) => !isUtf8(line)) + 1;
  return hasUtf8 ? `mixes UTF-8 with another encoding, first on line ${stray}` : undefined;
}
