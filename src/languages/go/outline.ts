// Finds a Go file's strings, comments and functions, and says which of those `go test` runs.
import type { Callable } from "../../model/source.js";
import { fingerprintOf } from "../../parser/fingerprint.js";
import { lineFinder, type Region } from "../../parser/regions.js";

const TOKEN = /\/\/.*|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`[^`]*`?|\/\*[^]*?(?:\*\/|$)/g;
const FUNCTION = /(?<=(?:^|;)[ \t]*)func\s+([\p{L}_][\p{L}\p{N}_]*)\s*(?:\(([^)]*)\)|\[)/gmu;
/** `TestTotal` and `Test_total`, but not `Testimony`. */
const TEST_NAME = /^(Test|Fuzz|Example)(?!\p{Ll})/u;
/** An example without one is compiled and never run. */
const EXAMPLE_OUTPUT = /\/[/*]\s*(?:unordered )?output:/i;

export function regionsOf(text: string): Region[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index: start }): Region | [] =>
    token.startsWith("//")
      ? []
      : { kind: token.startsWith("/*") ? "comment" : "string", start, end: start + token.length },
  );
}

/** The offset of a raw string or a block comment that is never closed. */
export function unclosedIn(text: string, regions: Region[]): number | undefined {
  const last = regions.at(-1);
  return last && !/^(?:["'][^]*|`[^]*`|\/\*[^]*\*\/)$/.test(text.slice(last.start, last.end))
    ? last.start
    : undefined;
}

export function functionsIn(text: string, file: string): Callable[] {
  const code = text.replace(TOKEN, (token) => token.replace(/[^\n]/g, " "));
  const lineAt = lineFinder(text);
  return [...code.matchAll(FUNCTION)].map(({ 0: header, 1: name = "", 2: parameters = "", index }) => {
    const [start, end] = bodyFrom(code, index + header.length);
    const kind = file.endsWith("_test.go") ? TEST_NAME.exec(name)?.[1] : undefined;
    const executable =
      kind === "Example"
        ? EXAMPLE_OUTPUT.test(text.slice(start, end))
        : !!kind && /[*.][TF]\s*,?\s*$/.test(parameters);
    return { name, line: lineAt(index), executable, fingerprint: fingerprintOf(text, start, end) };
  });
}

function bodyFrom(code: string, from: number): [start: number, end: number] {
  const start = Math.max(from, code.indexOf("{", from));
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    depth += code[at] === "{" ? 1 : code[at] === "}" ? -1 : 0;
    if (depth === 0) return [start, at + 1];
  }
  return [start, code.length];
}
