// Finds the lines of a baseline that accept more than the project had to accept before.
import { type Baseline, BASELINE_FILE, type BaselineEntry } from "../../model/baseline.js";
import { isUnknown } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { SourceFacts } from "../../model/source.js";
import { earlierTests, type KnownTest, placeOf, testsIn } from "../baseline/earlier-tests.js";
import { idSlotsOf, keyOf } from "../baseline/format.js";
import { checksIn } from "../file-checks.js";
import { finding } from "../finding.js";

export interface BaselineVersion {
  baseline: Baseline;
  sources: SourceFacts[];
}

/**
 * A line for a test that existed undeclared before is no growth, wherever the test has moved, whatever its title is,
 * and also once it is scaffolded with `proves: hmmm`. `formerIds` gives the earlier id of a check that was renamed.
 */
export function baselineGrowth(
  before: BaselineVersion,
  now: BaselineVersion,
  formerIds: Map<string, string>,
): Finding<string>[] {
  const unmatched = groupBy(before.baseline.entries, keyOf);
  const formerKey = ({ kind, names }: BaselineEntry): string =>
    keyOf({
      kind,
      names: names.map((name, at) => (idSlotsOf(kind, "check").includes(at) && formerIds.get(name)) || name),
    });
  const [kept, added] = [[] as BaselineEntry[], [] as BaselineEntry[]];
  for (const entry of now.baseline.entries)
    (unmatched.get(formerKey(entry))?.pop() ? kept : added).push(entry);
  if (added.length === 0) return [];

  const oldTests = groupBy(undeclaredBefore(before, now), placeOf);
  const takes = (file: string, name: string): boolean => !!oldTests.get(placeOf({ file, name }))?.pop();
  const scaffolded = testsByCheck(now.sources);
  const isOld = ({ kind, names: [first = "", second = ""] }: BaselineEntry): boolean => {
    if (kind === "undeclared-check") return takes(first, second);
    const tests = kind === "unknown-contract" && isUnknown(second) ? (scaffolded.get(first) ?? []) : [];
    return tests.length > 0 && tests.every(({ file, name }) => takes(file, name));
  };
  // A line that was there already has used up its test, so a namesake cannot use it again.
  for (const entry of kept) isOld(entry);
  return added
    .filter((entry) => !isOld(entry))
    .map((entry) =>
      finding(
        "baseline-grew",
        { id: keyOf(entry), file: BASELINE_FILE, line: entry.line },
        "is new in the baseline",
        "fix the gap",
      ),
    );
}

/** Today's tests that were undeclared before. One that shares only its name with such a test needs that test's line. */
function undeclaredBefore(before: BaselineVersion, now: BaselineVersion): KnownTest[] {
  const recorded = new Set(before.baseline.entries.map(keyOf));
  const pairs = earlierTests(testsIn(before.sources), testsIn(now.sources));
  return [...pairs].flatMap(([test, earlier]) => {
    const isSame = test.file === earlier.file || test.fingerprint === earlier.fingerprint;
    const hadLine = recorded.has(keyOf({ kind: "undeclared-check", names: [earlier.file, earlier.name] }));
    return !earlier.isDeclared && (isSame || hadLine) ? test : [];
  });
}

function testsByCheck(sources: SourceFacts[]): Map<string, Pick<KnownTest, "file" | "name">[]> {
  return new Map(
    sources.flatMap((facts) => {
      const { checks, testsCoveredBy } = checksIn(facts);
      return checks.map((check) => [
        check.id,
        testsCoveredBy(check).map(({ name }) => ({ file: facts.file, name })),
      ]);
    }),
  );
}
