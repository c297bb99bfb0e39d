// Which tests an audit holds to account, so that two audits can be compared.
import type { Config } from "../../model/config.js";
import type { Finding } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { SourceFacts } from "../../model/source.js";
import { type KnownTest, placeOf, testsIn } from "../baseline/earlier-tests.js";
import { finding } from "../finding.js";

/** Those that are declared, or are gaps for not being so. */
export function accountedTests(
  sources: SourceFacts[],
  { undeclared }: Pick<Config, "undeclared">,
): KnownTest[] {
  const isExcused = ({ role, checks }: SourceFacts): boolean =>
    role === "harness" || undeclared === "none" || (undeclared === "declaring-files" && checks.length === 0);
  const excused = new Set(sources.filter(isExcused).map(({ file }) => file));
  return testsIn(sources).filter(({ file, isDeclared }) => isDeclared || !excused.has(file));
}

export function testsMissing(from: KnownTest[], among: KnownTest[]): KnownTest[] {
  const present = groupBy(among, placeOf);
  return from.filter((test) => !present.get(placeOf(test))?.pop());
}

/** One for each file. */
export function hidingViolations(tests: KnownTest[], cause: string, remedy: string): Finding<string>[] {
  return [...groupBy(tests, ({ file }) => file)].map(([file, hidden]) =>
    finding(
      "check-hidden",
      { id: file, file, line: hidden[0]!.line },
      `holds ${firstOf(hidden.map(({ name }) => name))}, ${cause}`,
      remedy,
    ),
  );
}

export function firstOf([first = "", ...rest]: string[]): string {
  return rest.length === 0 ? first : `${first} and ${rest.length} more`;
}
