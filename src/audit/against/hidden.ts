// Which tests an audit holds to account, so that two audits can be compared.
import type { Config } from "../../model/config.js";
import type { Span } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { groupBy } from "../../model/group-by.js";
import type { SourceFacts } from "../../model/source.js";
import { finding } from "../finding.js";
import { witnessesIn } from "../file-checks.js";

export interface Test extends Span {
  name: string;
}

/** Every test in the file, declared or not. */
export function testsIn(facts: SourceFacts): Test[] {
  const { checks, undeclared } = witnessesIn(facts);
  return [
    ...checks.map(({ id, target, file, line }) => ({ name: target?.name ?? id, file, line })),
    ...undeclared.map(({ id, file, line }) => ({ name: id, file, line })),
  ];
}

/** Those that are declared, or are gaps for not being so. */
export function accountedTests(sources: SourceFacts[], policy: Pick<Config, "undeclared">): Test[] {
  return sources.flatMap((facts) => {
    const tests = testsIn(facts);
    const isExcused =
      facts.role === "harness" || (policy.undeclared === "declaring-files" && facts.checks.length === 0);
    return isExcused ? tests.slice(0, facts.checks.length) : tests;
  });
}

export function testsMissing(from: Test[], among: Test[]): Test[] {
  const placeOf = ({ file, name }: Test): string => `${file}\0${name}`;
  const present = groupBy(among, placeOf);
  return from.filter((test) => !present.get(placeOf(test))?.pop());
}

/** One for each file. */
export function hidingViolations(tests: Test[], cause: string, remedy: string): Finding<string>[] {
  return [...groupBy(tests, ({ file }) => file)].map(([file, hidden]) => {
    const { name, line } = hidden[0]!;
    const which = hidden.length === 1 ? name : `${name} and ${hidden.length - 1} more`;
    return finding("check-hidden", { id: file, file, line }, `holds ${which}, ${cause}`, remedy);
  });
}
