// Finds where the test of a check went, when the check's own file no longer holds it.
import { provenBy } from "../../model/declaration.js";
import { shellWord } from "../../model/falsifier-advice.js";
import type { Check } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Position } from "./positions.js";
import { PREFIX } from "./resolution.js";
import type { CallResolver } from "./resolver.js";

const MOST_NAMED = 3;

export interface TestFile {
  file: string;
  resolver: CallResolver;
  covered: Set<Position>;
}

/** The function returned gives the remedy for a check whose call names an undeclared test of another file. */
export function movedTests(files: TestFile[]): (check: Check) => string | undefined {
  const byLastWord = groupBy(
    files.flatMap((each) =>
      [...new Set(each.resolver.positions.map(({ names }) => lastWord(names.at(-1)!)))].map((word) => ({
        word,
        each,
      })),
    ),
    ({ word }) => word,
  );
  return (check) => {
    const call = check.fields["call"] ?? "";
    const places = (byLastWord.get(lastWord(call)) ?? []).flatMap(({ each: { file, resolver, covered } }) => {
      const found = file === check.file ? undefined : resolver.resolve(call);
      const isFree = found && "covers" in found && found.covers.some((position) => !covered.has(position));
      return isFree ? { file, line: found.covers[0]!.of.line } : [];
    });
    const [contract] = provenBy(check);
    if (places.length === 0 || contract === undefined) return undefined;
    const where = places.slice(0, MOST_NAMED).map(({ file, line }) => `${file}:${line}`);
    const test = `${places.length > 1 ? "FILE" : places[0]!.file}::${call.slice(PREFIX.length).trim()}`;
    return `if it moved to ${where.join(" or ")}, \`msdmd declare ${shellWord(contract)} --test ${shellWord(test)}\` moves this entry there`;
  };
}

function lastWord(name: string): string {
  return name.split(/[^\p{L}\p{N}_]+/u).findLast(Boolean) ?? "";
}
