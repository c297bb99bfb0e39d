// Finds an edit's `find` in code that a formatter has laid out differently, and fits `replace` to it.
import { occurrencesOf } from "../../mutation/falsifiers/locate.js";
import { indentOf, lineStart } from "../../mutation/text-edits.js";
import type { WrittenEdit } from "./record.js";

interface LayoutToken {
  text: string;
  start: number;
  end: number;
}

const TOKEN = /[\p{L}\p{N}_$]+|[-+*/%<>=!&|?^]+|\S/gu;
const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

/** Undefined unless exactly one passage differs from `find` in nothing but layout. */
export function reanchored(
  { find, replace }: WrittenEdit,
  text: string,
): Omit<WrittenEdit, "file"> | undefined {
  const exact = occurrencesOf(find, text).length;
  if (exact > 0) return exact === 1 ? { find, replace } : undefined;
  const [wanted, tokens] = [significantTokens(find), significantTokens(text)];
  const starts = [...tokens.keys()].filter((at) =>
    wanted.every((token, offset) => tokens[at + offset]?.text === token.text),
  );
  if (wanted.length === 0 || starts.length !== 1) return undefined;
  const start = tokens[starts[0]!]!.start;
  let end = tokens[starts[0]! + wanted.length - 1]!.end;
  const lacksClosers = (): boolean => depthOf(text.slice(start, end)) > depthOf(find);
  for (let closer; lacksClosers() && (closer = /^[\s,]*\)/.exec(text.slice(end)));) end += closer[0].length;
  // The `;` or `,` that `find` ends with is replaced with it, wherever the code still has one.
  if (/[;,]\s*$/.test(find) && text[end] === find.trimEnd().at(-1)) end++;
  const passage = text.slice(start, end);
  const isSame =
    depthOf(passage) === depthOf(find) && stringsIn(passage) === stringsIn(find) && !/^\s*[;,]/.test(find);
  if (!isSame || occurrencesOf(passage, text).length !== 1) return undefined;
  const fitted = reindented(replace, find, text.slice(lineStart(text, start), end));
  return fitted === undefined || fitted === passage ? undefined : { find: passage, replace: fitted };
}

/** Leaves out what formatters add and remove: semicolons, trailing commas, and brackets that only wrap lines. */
function significantTokens(code: string): LayoutToken[] {
  const all = [...code.matchAll(TOKEN)].map(({ 0: text, index }) => ({
    text: text === "'" ? '"' : text,
    start: index,
    end: index + text.length,
  }));
  const optional = new Set<LayoutToken>();
  const open: number[] = [];
  for (const [at, token] of all.entries()) {
    if (token.text === ";" || (token.text === "," && /^[)\]}]?$/.test(all[at + 1]?.text ?? "")))
      optional.add(token);
    if (token.text === "(") open.push(at);
    const first = token.text === ")" ? open.pop() : undefined;
    if (first === undefined) continue;
    const wrapsStatement =
      /^(?:return|=|=>)$/.test(all[first - 1]?.text ?? "") &&
      /^;?[ \t]*(?:\n|$)/.test(code.slice(token.end, token.end + 80));
    const wrapsCondition =
      /^(?:if|elif|while)$/.test(all[first - 1]?.text ?? "") && all[at + 1]?.text === ":";
    const wrapsLines = code[all[first]!.end] === "\n" && (wrapsStatement || wrapsCondition);
    if (wrapsLines || (at === first + 2 && all[at + 1]?.text === "=>")) optional.add(all[first]!).add(token);
  }
  return all.filter((token) => !optional.has(token));
}

function depthOf(code: string): number {
  return code.split("(").length - code.split(")").length;
}

/** Space inside a string is not layout. */
function stringsIn(code: string): string {
  return JSON.stringify(code.match(STRING)?.map((literal) => literal.slice(1, -1)));
}

/**
 * `replace` without the space around it, and with its further lines indented as the passage's are. `lines` runs from
 * the start of the passage's first line. Undefined where the old indentation is unknown, and may matter.
 */
function reindented(replace: string, find: string, lines: string): string | undefined {
  const [first = "", ...rest] = replace.trim().split("\n");
  if (first !== "" && indentOf(replace) !== indentOf(find)) return undefined;
  const indents = (code: string): string[] =>
    code
      .split("\n")
      .filter((line) => line.trim())
      .map(indentOf);
  const [before, after] = [indents(find), indents(lines)];
  // Where `find` starts in mid-line, its first line says nothing of indentation.
  const pairs = before
    .map((indent, at) => [indent, after[at]!] as const)
    .slice(before[0] === "" ? 1 : 0, before.length === after.length ? undefined : 1);
  const moved = rest.map((line) => {
    const [old, current] = pairs
      .filter(([indent]) => line.startsWith(indent))
      .sort(([a], [b]) => b.length - a.length)[0] ?? ["", ""];
    return current + line.slice(old.length);
  });
  return [first, ...moved].join("\n");
}
