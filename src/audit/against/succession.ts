// Finds what each check of an earlier commit is today, though its id, file, title and body may all have changed.
import type { Config } from "../../model/config.js";
import { timeoutOf } from "../../model/declaration.js";
import type { Check, EvidenceGraph } from "../../model/graph.js";
import { pairUp } from "../../model/lists/pair-up.js";
import type { SourceFacts } from "../../model/source.js";
import type { FileTest } from "../calls/file-tests.js";
import { checksIn } from "../file-checks.js";
import { wordsOf } from "./test-text.js";

/** The share of an earlier test's words that a later one has to keep, to count as the same test. */
const LEAST_LIKENESS = 0.7;

export interface DeclaredVersion {
  sources: SourceFacts[];
  graph: Pick<EvidenceGraph, "contracts">;
  config: Pick<Config, "timeout">;
  textOf(file: string): string;
}

export interface CoveringCheck extends Check {
  tests: FileTest[];
  seconds: number;
}

/** How much of a test that has left its file lives on in one that is new to its own: from 0, for too little, to 1. */
export type Likeness = (old: CoveringCheck, was: FileTest, check: CoveringCheck, test: FileTest) => number;

export interface CheckSuccession {
  earlier: CoveringCheck[];
  today: CoveringCheck[];
  /** From each earlier check to what it is today. */
  successors: Map<CoveringCheck, CoveringCheck>;
  likeness: Likeness;
}

export function checkSuccession(before: DeclaredVersion, now: DeclaredVersion): CheckSuccession {
  const [earlier, today] = [checksOf(before), checksOf(now)];
  const [wordsIfGone, wordsIfNew] = [wordsUnlessIn(before, now), wordsUnlessIn(now, before)];
  const likeness: Likeness = (old, was, check, test) => {
    const [wanted, offered] = [wordsIfGone(old.file, was), wordsIfNew(check.file, test)];
    const share =
      wanted && offered ? [...wanted].filter((word) => offered.has(word)).length / wanted.size : 0;
    return share >= LEAST_LIKENESS ? share : 0;
  };
  const pairs = pairUp(earlier, today, [
    ({ id }) => id,
    ({ file, fields }) => `${file}\0${fields["call"]}`,
    ({ fields, tests }) =>
      tests[0] && JSON.stringify([fields["call"], tests.map(({ fingerprint }) => fingerprint)]),
  ]);
  const successors = new Map([...pairs].map(([check, old]) => [old, check]));
  pairTheRest(successors, earlier, today, (old, check) => {
    const share = old.tests[0] && check.tests[0] ? likeness(old, old.tests[0], check, check.tests[0]) : 0;
    return old.fields["proves"] === check.fields["proves"] ? 2 * share : share;
  });
  return { earlier, today, successors, likeness };
}

/** Adds to `pairs`, for each earlier item that it lacks, the free item of today with the highest score above 0. */
export function pairTheRest<Item>(
  pairs: Map<Item, Item>,
  earlier: Item[],
  today: Item[],
  scoreOf: (old: Item, item: Item) => number,
): void {
  const free = new Set(today);
  for (const item of pairs.values()) free.delete(item);
  for (const old of earlier.filter((each) => !pairs.has(each))) {
    const scored = [...free]
      .map((item) => ({ item, score: scoreOf(old, item) }))
      .filter(({ score }) => score > 0);
    const [best] = scored.sort((a, b) => b.score - a.score);
    if (best && free.delete(best.item)) pairs.set(old, best.item);
  }
}

export function pathOf({ path }: FileTest): string {
  return path.join("\0");
}

function checksOf({ sources, config }: DeclaredVersion): CoveringCheck[] {
  return sources.flatMap((facts) => {
    const { checks, testsCoveredBy } = checksIn(facts);
    return checks.map((check) => ({
      ...check,
      tests: testsCoveredBy(check),
      seconds: timeoutOf(check) ?? config.timeout,
    }));
  });
}

/** Gives the words of a test of `version`, or undefined where `other` has a test of that title in the same file. */
function wordsUnlessIn(
  version: DeclaredVersion,
  other: DeclaredVersion,
): (file: string, test: FileTest) => Set<string> | undefined {
  const known = new Map<FileTest, Set<string> | undefined>();
  return (file, test) => {
    if (!known.has(test)) {
      const facts = other.sources.find((each) => each.file === file);
      const isInBoth = facts && checksIn(facts).tests.some((each) => pathOf(each) === pathOf(test));
      known.set(test, isInBoth ? undefined : wordsOf(test, version.textOf(file)));
    }
    return known.get(test);
  };
}
