// What became of the falsifiers of the contracts that are still live.
import type { Falsifier } from "../../model/mutation.js";
import { pairUp } from "../../model/lists/pair-up.js";
import { finding } from "../finding.js";
import { type Differences, factOf, noDifferences } from "./differences.js";

type FalsifiersById = ReadonlyMap<string, Falsifier[]>;

const PARTS = ["why", "edits", "also", "raises"] as const;

export function falsifierDifferences(
  before: FalsifiersById,
  now: FalsifiersById,
  live: Iterable<string>,
): Differences {
  const found = noDifferences();
  for (const id of live) {
    const [earlier, today] = [before.get(id) ?? [], now.get(id) ?? []];
    // A file that cannot be read is a gap already, and what it holds is not known.
    if (now.has(id) && today.length === 0) continue;
    const pairs = pairFalsifiers(earlier, today);
    for (const falsifier of today) {
      const [old, place] = [pairs.get(falsifier), { ...falsifier, id }];
      const changed = PARTS.filter((part) => old && partOf(old, part) !== partOf(falsifier, part));
      if (!old) found.facts.push(factOf("falsifier-added", place, falsifier.why));
      if (!old || changed.length === 0) continue;
      const was = changed.map((part) => `${part} was ${partOf(old, part)}`).join("; ");
      found.facts.push(factOf("falsifier-edited", place, falsifier.why));
      found.listed.push(finding("falsifier-edited", place, `has an edited falsifier: ${falsifier.why}`, was));
    }
    const kept = new Set(pairs.values());
    for (const falsifier of earlier.filter((each) => !kept.has(each))) {
      const place = { ...falsifier, id };
      found.facts.push(factOf("falsifier-removed", place, falsifier.why));
      found.refused.push(
        finding(
          "falsifier-removed",
          place,
          `has lost a falsifier: ${falsifier.why}`,
          "restore it",
          falsifier.why,
        ),
      );
    }
  }
  return found;
}

/** From each of today's to its earlier self. One that keeps neither its reason, its `find` nor its `replace` is another. */
export function pairFalsifiers(earlier: Falsifier[], today: Falsifier[]): Map<Falsifier, Falsifier> {
  return pairUp(earlier, today, [
    (each) => PARTS.map((part) => partOf(each, part)).join(),
    (each) => partOf(each, "edits"),
    (each) => partOf(each, "why"),
    ({ edits }) => JSON.stringify(edits.map(({ file, find }) => [file, find])),
    ({ edits }) => JSON.stringify(edits.map(({ file, replace }) => [file, replace])),
  ]);
}

export function partOf({ why, edits, also, raises }: Falsifier, part: (typeof PARTS)[number]): string {
  const parts = {
    why: why.replace(/\s+/g, " ").trim(),
    edits: edits.map(({ file, find, replace }) => ({ file, find, replace })),
    also: also.toSorted(),
    raises: raises ?? null,
  };
  return JSON.stringify(parts[part]);
}
