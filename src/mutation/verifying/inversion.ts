// Tells whether a falsifier only turns a whole condition round, which makes it blunt: every input then goes astray.
import type { FalsifiedFile } from "../falsifiers/locate.js";

const OPPOSITES = [
  ["===", "!=="],
  ["==", "!="],
  ["<", ">="],
  [">", "<="],
  ["is not", "is"],
  ["not in", "in"],
];
const CONNECTIVE = /&&|\|\||\?\s|\b(?:and|or)\b/;

export function invertsCondition(files: FalsifiedFile[]): boolean {
  if (files.length !== 1) return false;
  const { before, after } = files[0]!;
  let changedAt = 0;
  while (changedAt < before.length && before[changedAt] === after[changedAt]) changedAt++;
  const lineStart = before.lastIndexOf("\n", changedAt) + 1;
  const keyword = [...before.slice(lineStart, changedAt).matchAll(/\b(?:el)?if\b\s*/g)].at(-1);
  if (!keyword) return false;
  const start = lineStart + keyword.index + keyword[0].length;
  const [was, is] = [conditionAt(before, start), conditionAt(after, start)];
  const isAllElseKept = before.slice(start + was.length) === after.slice(start + is.length);
  return isAllElseKept && (negationsOf(was).includes(bare(is)) || negationsOf(is).includes(bare(was)));
}

/** It ends with its brackets where it starts with one, and otherwise where its block or its comprehension does. */
function conditionAt(text: string, start: number): string {
  for (let [at, depth] = [start, 0]; at < text.length; at++) {
    if (depth === 0 && /[:{)\]}\n]/.test(text[at]!)) return text.slice(start, at);
    depth += "([{".includes(text[at]!) ? 1 : ")]}".includes(text[at]!) ? -1 : 0;
    if (depth === 0 && text[start] === "(") return text.slice(start, at + 1);
  }
  return text.slice(start);
}

function bare(condition: string): string {
  return (condition.startsWith("(") ? condition.slice(1, -1) : condition).trim();
}

function negationsOf(condition: string): string[] {
  const text = bare(condition);
  let outline = text;
  // What stands in brackets is blanked, since an operator there is not the condition's own.
  for (const inner = /[([{][^()[\]{}]*[)\]}]/; inner.test(outline);)
    outline = outline.replace(inner, (part) => "_".repeat(part.length));
  const wrapped = [`!(${text})`, `not (${text})`];
  if (CONNECTIVE.test(outline)) return wrapped;
  const swapped = OPPOSITES.flatMap(([operator, opposite]) => {
    const at = outline.indexOf(` ${operator} `);
    return at < 0 ? [] : `${text.slice(0, at)} ${opposite}${text.slice(at + operator!.length + 1)}`;
  });
  return [...wrapped, `!${text}`, `not ${text}`, ...swapped];
}
