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
/** A word of the promise, against one of its checks' code. */
const PROMISE_WEIGHT = 3;
const FILLERS = new Set("the and for with that are not its from when then this than has".split(" "));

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
  const wanted = new Map([
    ...[...tested].map((word) => [word, 1] as const),
    ...[...promised].map((word) => [word, PROMISE_WEIGHT] as const),
  ]);
  const ofLine = relevances(
    candidates.map(({ scope, mutant }) => `${scope} ${mutant.diff}`),
    wanted,
  );
  // A deciding line, such as `if value is None`, often has none of the words that the function around it has.
  const functions = candidates.map(functionAround);
  const distinct = [...new Set(functions)];
  const ofFunction = new Map(relevances(distinct, wanted).map((score, at) => [distinct[at]!, score]));
  const scored = candidates.map((candidate, at) => ({
    candidate,
    score:
      (1 + ofLine[at]!) *
      (1 + ofFunction.get(functions[at]!)!) ** 2 *
      likelihoodOf(candidate) *
      factorOf(candidate),
  }));
  return scored.sort((a, b) => b.score - a.score).map(({ candidate }) => candidate);
}

/** How many of the wanted words each text has, for its size. A word that few texts have counts for more. */
function relevances(texts: string[], wanted: Map<string, number>): number[] {
  const words = texts.map((text) => [...wordsOf(text)]);
  const scores = texts.map(() => 0);
  for (const [word, weight] of wanted) {
    const holders = [...words.keys()].filter((at) => words[at]!.some((own) => own.startsWith(word)));
    for (const at of holders) scores[at]! += weight * Math.log((1 + texts.length) / holders.length);
  }
  return scores.map((score, at) => score / Math.sqrt(words[at]!.length + 20));
}

/** Its name and its code. Empty outside every function. */
function functionAround({ module: { analysis, text }, scope, start }: Candidate): string {
  const around = analysis.functions.findLast((each) => each.start <= start && start < each.end);
  return around ? `${scope} ${text.slice(around.start, around.end)}` : "";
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
  const words = text.match(/[A-Z][a-z]{2,}|[a-z]{3,}|[A-Z]{3,}|\d{2,}/g) ?? [];
  return new Set(
    words
      .map((word) => word.toLowerCase())
      .filter((word) => !FILLERS.has(word))
      .map((word) => word.replace(/(?<=...)(?:ing|e[sd]?|s)$/, "")),
  );
}
