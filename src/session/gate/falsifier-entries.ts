// Matches the base's falsifiers with the change's, following the base's onto the new code.
import { pairFalsifiers, partOf } from "../../audit/against/falsifiers.js";
import { finding } from "../../audit/finding.js";
import type { Declaration } from "../../model/declaration.js";
import type { Falsifier } from "../../model/mutation.js";
import type { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { followEdits } from "../../mutation/falsifiers/follow.js";
import { locateFalsifier } from "../../mutation/falsifiers/locate.js";
import type { Project } from "../reading/project.js";
import type { ProposedChange } from "./change.js";
import type { Weakening } from "./findings.js";

/** One breaking edit, as each version records it. */
export interface FalsifierEntry {
  contract: Declaration;
  /** Absent where the change adds it. */
  old?: Falsifier | undefined;
  /** Absent where the change removes or replaces it. */
  own?: Falsifier | undefined;
  /** What is tried on the new code: the change's own, or the base's where it could be followed. */
  current?: Falsifier | undefined;
  /** The base's entry has no counterpart in the change's file, edited or not. */
  isRemoved?: boolean;
}

/** A falsifier that does not apply to its own version is a gap there, and is left out here. */
export function entriesOf(
  contract: Declaration,
  { before, now }: ProposedChange,
  { earlier, today }: Record<"earlier" | "today", EditableFiles>,
): FalsifierEntry[] {
  const applying = ({ falsifiers }: Project, files: EditableFiles): Falsifier[] =>
    (falsifiers.get(contract.id) ?? []).filter((each) => Array.isArray(locateFalsifier(each, files)));
  const entries = applying(now, today).map((each): FalsifierEntry => ({
    contract,
    own: each,
    current: each,
  }));
  const paired = new Set(
    pairFalsifiers(before.falsifiers.get(contract.id) ?? [], now.falsifiers.get(contract.id) ?? []).values(),
  );
  for (const old of applying(before, earlier)) {
    const edits = followEdits(old.edits, (file) => earlier.read(file)?.text, today);
    const current = edits && { ...old, edits: edits.map((edit, at) => ({ ...old.edits[at]!, ...edit })) };
    const [followed, asRecorded] = [current && brokenTexts(current, today), partOf(old, "edits")];
    const kept = entries.find(
      ({ own, old: other }) =>
        own && !other && (partOf(own, "edits") === asRecorded || brokenTexts(own, today) === followed),
    );
    if (kept) kept.old = old;
    else entries.push({ contract, old, current, isRemoved: !paired.has(old) });
  }
  return entries;
}

/** Two falsifiers that leave the same code behind are one, however each finds its place. */
function brokenTexts(falsifier: Falsifier, files: EditableFiles): string {
  const located = locateFalsifier(falsifier, files);
  return JSON.stringify(Array.isArray(located) && located.map(({ file, after }) => [file, after]));
}

/** `also` and `raises` each make a trial easier to pass, so they are waivers by another name. */
export function newExcuses({ id }: Declaration, { before, now }: ProposedChange): Weakening[] {
  const today = now.falsifiers.get(id) ?? [];
  const pairs = pairFalsifiers(before.falsifiers.get(id) ?? [], today);
  return today.flatMap((falsifier) => {
    const { why, also, raises } = falsifier;
    const old = pairs.get(falsifier);
    const gained = [
      ...also.filter((other) => !old?.also.includes(other)).map((other) => `also: ${other}`),
      ...(raises && raises !== old?.raises ? [`raises: ${raises}`] : []),
    ];
    if (gained.length === 0) return [];
    const what = `has a falsifier that gains "${gained.join('", "')}": ${why}`;
    const item = finding(
      "falsifier-excused",
      { ...falsifier, id },
      what,
      "see that the edit rightly does that",
      why,
    );
    return { ...item, state: [why, gained.toSorted()] };
  });
}
