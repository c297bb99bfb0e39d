// Tells whether an exception is the one that a falsifier's `raises` expects of the code under test.
import { diffWordsWithSpace } from "diff";
import type { Thrown } from "../../model/outcome.js";
import { type TestCode, vocabularyOf } from "../failure.js";
import type { FalsifiedFile } from "../falsifiers/locate.js";
import { countMatches } from "../text-edits.js";

// === CONTRACTS ===
// id: raises_counts_only_the_codes_own_throw
//   given: a falsifier with `raises`, and an exception of another class or from a statement that the edit added
//   then: it is not caught, as it is when a statement that was there throws exactly that class
//   class: evidence
// === END CONTRACTS ===

/** The exception is no slip, and its innermost frame is not a test's. Undefined where it counts as a catch. */
export function whyNotRaised(
  { name, frames, isFromLibrary }: Thrown & { name: string },
  raises: string,
  files: FalsifiedFile[],
  code: Pick<TestCode, "text">,
): string | undefined {
  const bare = (className: string): string => className.split(".").at(-1)!;
  if (bare(name) !== bare(raises)) return `\`raises\` names ${raises}, where the class is ${name}`;
  const origin = frames[0]!;
  const place = `${origin.file}:${origin.line}`;
  const words = vocabularyOf(origin.file);
  const edited = files.find(({ file }) => file === origin.file);
  const lines = (edited?.after ?? code.text(origin.file)).split("\n");
  const statement = lines[origin.line - 1] ?? "";
  const spellsClass = (text: string): boolean => text.split(/\W+/).includes(bare(name));
  const throws = (text: string): boolean => spellsClass(text) || !!words?.throwing.test(text);
  if (isFromLibrary && !throws(statement))
    return `a library raised it, and no statement at ${place} throws it`;

  const added = edited ? addedToLine(edited, origin.line) : "";
  // An exception's frames show where it was made, so a statement elsewhere may be the one that threw it.
  const isAdded = words?.throwing.test(statement)
    ? throws(added)
    : throws(added) || added.includes("(") || files.some(addsThrow);
  return isAdded
    ? `the edit added the statement that throws it (${place}), which any check would notice`
    : undefined;
}

/** The words of that line, in the edited file, which were not there before. */
function addedToLine({ before, after }: FalsifiedFile, line: number): string {
  let [current, added] = [1, ""];
  for (const part of diffWordsWithSpace(before, after).filter(({ removed }) => !removed)) {
    const pieces = part.value.split("\n");
    if (part.added) added += ` ${pieces[line - current] ?? ""}`;
    current += pieces.length - 1;
  }
  return added;
}

function addsThrow({ file, before, after }: FalsifiedFile): boolean {
  const throwing = vocabularyOf(file)?.throwing;
  return !!throwing && countMatches(throwing, after) > countMatches(throwing, before);
}
