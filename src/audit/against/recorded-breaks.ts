// Finds the falsifiers of an earlier commit whose edits the source holds today.
import type { Finding } from "../../model/graph.js";
import type { Falsifier, FalsifierEdit } from "../../model/mutation.js";
import { finding } from "../finding.js";

// === CONTRACTS ===
// id: recorded_break_is_refused
//   given: a change that makes the very edit which a falsifier of the earlier commit records, whatever it does to that file
//   then: audit --against refuses it
//   class: evidence
// === END CONTRACTS ===

/** How many tokens beside an edit have to match too, so that its text elsewhere in the file is not taken for it. */
const CONTEXT = 3;
const TOKEN =
  /(\/\/.*|\/\*[^]*?\*\/|#\s.*)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\p{L}\p{N}_$]+|[-+*/%<>=!&|?^]+|\.{3}|[^\s,;]/gu;

export interface EditedTexts {
  before(file: string): string | undefined;
  /** The file's text today, or where it is gone, that of each file to which its code may have moved. */
  now(file: string): { file: string; text: string }[];
}

export function recordedBreaks(falsifiers: Falsifier[], texts: EditedTexts): Finding<string>[] {
  return falsifiers.flatMap(({ contract: id, why, edits }) => {
    const places = edits.map((edit) => whereHeld(edit, texts));
    if (places.includes(undefined) || places.length === 0) return [];
    const what = `is broken by an edit that is on record as breaking it: ${why}`;
    return finding("recorded-break", { id, ...places[0]! }, what, "undo that edit", why);
  });
}

function whereHeld(
  { file, find, replace }: FalsifierEdit,
  texts: EditedTexts,
): { file: string; line: number } | undefined {
  const before = texts.before(file) ?? "";
  const [head, tail, ...more] = before.split(find);
  const candidates = texts.now(file).filter(({ text }) => text !== before);
  if (tail === undefined || more.length > 0 || candidates.length === 0) return undefined;
  const [intact, broken] = [tokensOf(before), tokensOf(head + replace + tail)];
  let [lead, trail] = [0, 0];
  const shortest = Math.min(intact.length, broken.length);
  while (lead < shortest && intact[lead]!.text === broken[lead]!.text) lead++;
  while (lead + trail < shortest && intact.at(-1 - trail)!.text === broken.at(-1 - trail)!.text) trail++;
  const passage = (tokens: Token[], left: number, right: number): Token[] =>
    tokens.slice(Math.max(0, lead - left), tokens.length - trail + right);
  // What the edit writes may be long enough to be known with one side alone. What it deletes needs both.
  const signs = [passage(broken, CONTEXT, CONTEXT)];
  if (broken.length - lead - trail >= CONTEXT)
    signs.push(passage(broken, CONTEXT, 0), passage(broken, 0, CONTEXT));
  const original = tokensOf(find);
  for (const candidate of candidates) {
    const today = tokensOf(candidate.text);
    if (placesOf(original, today).length > placesOf(original, broken).length) continue;
    for (const sign of signs) {
      const places = placesOf(sign, today);
      if (places.length <= placesOf(sign, intact).length) continue;
      const { index } = today[places[0]! + Math.floor(sign.length / 2)]!;
      return { file: candidate.file, line: candidate.text.slice(0, index).split("\n").length };
    }
  }
  return undefined;
}

interface Token {
  text: string;
  index: number;
}

/** Comments, and what a formatter changes, are left out. */
function tokensOf(code: string): Token[] {
  return [...code.matchAll(TOKEN)].flatMap(({ 0: text, 1: comment, index }) =>
    comment ? [] : { text: text.replaceAll("'", '"'), index },
  );
}

function placesOf(wanted: Token[], tokens: Token[]): number[] {
  if (wanted.length === 0) return [];
  return [...tokens.keys()].filter((at) =>
    wanted.every(({ text }, step) => tokens[at + step]?.text === text),
  );
}
