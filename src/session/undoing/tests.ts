// Gives every test of a project a check to run it by: its declared one, or one that is made up.
import type { Position } from "../../audit/calls/positions.js";
import { PREFIX, type Resolved } from "../../audit/calls/resolution.js";
import { checksIn } from "../../audit/file-checks.js";
import { draftEntries } from "../../audit/scaffold/entries.js";
import { requirementsOf } from "../../model/declaration.js";
import type { CallTarget, Check } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { SourceFacts } from "../../model/source.js";
import type { Project } from "../reading/project.js";

export interface SuiteTest {
  /** A made-up one has `FILE::CALL` for its id, and does not say what it mutates. */
  check: Check;
  /** With its `self::`. Absent for the check that runs a whole file, for the sake of tests that no call can name. */
  call?: string;
  covers: Position[];
}

export function testsOf({ sources, graph }: Project): SuiteTest[] {
  const declared = groupBy(graph.checks, ({ file, target }) => target && file);
  return sources.flatMap((facts) => {
    const checks = declared.get(facts.file) ?? [];
    const own = checks.map((check): SuiteTest => {
      const call = check.fields["call"]!;
      return { check, call, covers: resolved(facts, call).covers };
    });
    return facts.role === "test" ? [...own, ...undeclaredIn(facts, checks)] : own;
  });
}

function undeclaredIn(facts: SourceFacts, declared: Check[]): SuiteTest[] {
  const { file, outline } = facts;
  const { tests, resolver } = checksIn(facts);
  const checkOf = (id: string, line: number, target: CallTarget): Check => {
    // A suite may hold declared tests, which must not start without what they require.
    const requires = target.type === "suite" ? declared.flatMap(requirementsOf).join(", ") : "";
    return { id, file, line, target, fields: requires ? { requires } : {} };
  };
  const options = { taken: new Set<string>(), canWrite: () => true, bySuite: false, sharing: [] };
  const { entries, left } = draftEntries(facts, tests, options);
  const named = entries.map(({ call }): SuiteTest => {
    const { target, covers } = resolved(facts, call);
    const line = target.type === "suite" ? target.line : covers[0]!.of.line;
    return { check: checkOf(`${file}::${call.slice(PREFIX.length)}`, line, target), call, covers };
  });
  if (left.length === 0 && !outline?.borrows?.length) return named;
  const framework = outline?.framework;
  const whole: CallTarget = { type: "suite", name: file, path: [], line: 1, ...(framework && { framework }) };
  return [...named, { check: checkOf(file, 1, whole), covers: resolver.positions }];
}

function resolved(facts: SourceFacts, call: string): Resolved {
  return checksIn(facts).resolver.resolve(call) as Resolved;
}
