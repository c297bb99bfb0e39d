// Puts first the mutants that are likeliest to break a contract's promise.
import type { Declaration } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import type { Operator } from "../../model/mutation.js";
import { vocabularyOf } from "../failure.js";
import type { Candidate } from "./mutable-file.js";

/** A changed decision or value says more about a promise than a changed message, and seldom just crashes. */
const LIKELIHOOD: Record<Operator, number> = {
  comparison: 1,
  arithmetic: 1,
  "removed-throw": 1,
  boolean: 0.9,
  condition: 0.9,
  boundary: 0.7,
  literal: 0.6,
  "removed-statement": 0.6,
  "removed-call": 0.5,
  "return-value": 0,
  "emptied-body": 0,
};
const MOST_CHECK_LINES = 60;

/** `textOf` gives a test file's text. Ties keep the order of the source. */
export function likeliestFirst(
  candidates: Candidate[],
  contract: Declaration,
  checks: Check[],
  textOf: (file: string) => string,
  factorOf: (candidate: Candidate) => number = () => 1,
): Candidate[] {
  const bodies = checks.map((check) => bodyOf(check, textOf(check.file)));
  const promised = wordsOf([contract.id, contract.fields["given"], contract.fields["then"]].join(" "));
  const tested = wordsOf(bodies.join(" "));
  const words = candidates.map(({ scope, mutant }) => wordsOf(`${scope} ${mutant.diff}`));
  const frequency = new Map<string, number>();
  for (const word of words.flatMap((each) => [...each])) frequency.set(word, (frequency.get(word) ?? 0) + 1);
  // A word that few mutants have tells them apart better than one that all have.
  const weightOf = (word: string): number =>
    (promised.has(word) ? 2 : Number(tested.has(word))) *
    Math.log(1 + candidates.length / frequency.get(word)!);
  const scored = candidates.map((candidate, at) => {
    const shared = [...words[at]!].reduce((sum, word) => sum + weightOf(word), 1);
    return {
      candidate,
      score:
        (shared / Math.sqrt(words[at]!.size + 4)) *
        likelihoodOf(candidate) *
        (candidate.scope ? 1 : 0.6) *
        factorOf(candidate),
    };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ candidate }) => candidate);
}

function likelihoodOf({ operator, replacement, scope, module }: Candidate): number {
  if (vocabularyOf(module.file)?.comparators?.test(scope)) return LIKELIHOOD[operator] / 100;
  return LIKELIHOOD[operator] * (operator === "literal" && replacement.endsWith('"') ? 0.5 : 1);
}

/** From the line that defines the check to the next that is indented no deeper. */
function bodyOf({ target }: Check, text: string): string {
  const name = target?.type === "function" ? target.name.split(".").at(-1)! : (target?.name ?? "");
  const lines = text.split("\n");
  const start = lines.findIndex((line) => line.includes(name) && !/^\s*(?:#|\/\/|\*)/.test(line));
  const depth = (line: string): number =>
    line.search(/[^\s)]|$/) + (/^\s*(?:$|\))/.test(line) ? Infinity : 0);
  const rest = lines.slice(start + 1, start + MOST_CHECK_LINES);
  const length = rest.findIndex((line) => depth(line) <= depth(lines[start] ?? ""));
  return [name, ...(length < 0 ? rest : rest.slice(0, length))].join("\n");
}

function wordsOf(text: string): Set<string> {
  const words = text.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}|\d{2,}/g) ?? [];
  return new Set(words.map((word) => word.toLowerCase().replace(/(?<=...)(?:ing|e[sd]?|s)$/, "")));
}
