// Parses the text of msdmd.json, and says where and why it is not JSON.
import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { UsageError } from "../model/usage-error.js";
import { CONFIG_FILE } from "./root.js";

// === CONTRACTS ===
// id: repeated_setting_is_refused
//   given: a msdmd.json in which one object gives a key twice, as a merge can leave it
//   then: it is refused with the line, and neither value is dropped in silence
//   class: safety
// === END CONTRACTS ===

/** The usual mistakes, by how the text starts where the parser stopped. */
const MISTAKES: [RegExp, string][] = [
  [/^(?:<{7}|={7}|>{7})/, "it has merge-conflict markers; resolve the conflict"],
  [/^(?:\/[/*]|#)/, "it has a comment; remove it"],
  [/^['“”„‘’]/, "it has single or curly quotes; use straight double quotes"],
  [/^[\s\p{C}]/u, "it has a no-break space or an invisible character; retype the line"],
];

export function parseJson(saved: string): unknown {
  // A tool that does not know the byte-order mark can add a second.
  const text = saved.replace(/^\uFEFF/, "");
  if (text.trim() === "") throw new UsageError(`${CONFIG_FILE} is empty; write {} for the defaults`);
  const refuse = (line: number, problem: string): never => {
    throw new UsageError(`${CONFIG_FILE}:${line + 1} ${problem}`);
  };
  const keys: Set<string>[] = [];
  let separator = { offset: 0, line: 0 };
  visit(
    text,
    {
      onObjectBegin: () => void keys.push(new Set()),
      onObjectEnd: () => void keys.pop(),
      onObjectProperty(key, _offset, _length, line) {
        if (keys.at(-1)!.has(key)) refuse(line, `gives ${JSON.stringify(key)} twice; merge the two`);
        keys.at(-1)!.add(key);
      },
      onSeparator: (_character, offset, _length, line) => void (separator = { offset, line }),
      onError(code, offset, _length, line) {
        if (/^,\s*[}\]]$/.test(text.slice(separator.offset, offset + 1)))
          refuse(separator.line, "is not JSON: it has a trailing comma; remove it");
        refuse(line, `is not JSON: ${causeOf(code, text.slice(offset))}`);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}

function causeOf(code: ParseErrorCode, rest: string): string {
  const mistake = MISTAKES.find(([start]) => start.test(rest));
  if (mistake) return mistake[1];
  const name = printParseErrorCode(code);
  const shown = JSON.stringify(/^.{0,20}/u.exec(rest)![0]);
  if (name === "InvalidSymbol") return `it has ${shown}; text goes in double quotes`;
  // The library's names are phrases, such as CommaExpected.
  return `${name.replace(/\B[A-Z]/g, " $&").toLowerCase()} at ${rest ? shown : "the end"}`;
}
