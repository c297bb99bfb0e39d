// Recognises a test in an earlier version of the project, after it was moved, retitled or both.
import type { Span } from "../../model/declaration.js";
import { pairUp } from "../../model/lists/pair-up.js";
import type { SourceFacts } from "../../model/source.js";
import { fingerprintOf } from "../../parser/fingerprint.js";
import { checksIn } from "../file-checks.js";
import { sharedSuites } from "../shared-suites.js";

export interface KnownTest extends Span {
  /** As the baseline names it. */
  name: string;
  fingerprint?: string | undefined;
  isDeclared: boolean;
}

/** A body that does nothing is no sign that two tests are the same one. */
const EMPTY_BODIES = new Set(
  ["", "{}", ":", ":pass", ":...", "pass", "..."].map((body) => fingerprintOf(body, 0, body.length)),
);

/** Every test in the files, declared or not. A check whose call does not resolve stands for one. */
export function testsIn(sources: SourceFacts[]): KnownTest[] {
  const runsInDeclaredSuites = sharedSuites(sources);
  return sources.flatMap((facts) => {
    const { checks, tests, testsCoveredBy } = checksIn(facts);
    const { file } = facts;
    const all = new Map(
      [...checks.flatMap(testsCoveredBy), ...tests].map((test) => [test.positions[0], test]),
    );
    return [
      ...[...all.values()].map((test) => {
        const { name, line, fingerprint } = test;
        return {
          file,
          name,
          line,
          fingerprint,
          isDeclared: test.isDeclared || runsInDeclaredSuites(facts, test),
        };
      }),
      ...checks.flatMap(({ id, line, target }) => (target ? [] : { file, name: id, line, isDeclared: true })),
    ];
  });
}

/** A test that stays where it was keeps its own past, so a copy of it has none. */
export function earlierTests(before: KnownTest[], now: KnownTest[]): Map<KnownTest, KnownTest> {
  const byBody = (place: (test: KnownTest) => string) => (test: KnownTest) =>
    test.fingerprint === undefined || EMPTY_BODIES.has(test.fingerprint)
      ? undefined
      : `${place(test)}\0${test.fingerprint}`;
  return pairUp(before, now, [
    byBody(placeOf),
    placeOf,
    byBody(({ name }) => name),
    byBody(({ file }) => file),
    byBody(() => ""),
    ({ name }) => name.normalize(),
  ]);
}

export function placeOf({ file, name }: Pick<KnownTest, "file" | "name">): string {
  return `${file}\0${name}`.normalize();
}
