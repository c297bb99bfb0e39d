// Matches one file's CHECKS entries with the tests that it really holds.
import { languageOf } from "../languages/index.js";
import type { Check, Gap } from "../model/graph.js";
import type { Outline, SourceFacts } from "../model/source.js";
import { callCovering } from "./calls/spelling.js";
import { type FileTest, testsAt, testsOf } from "./calls/file-tests.js";
import type { Position } from "./calls/positions.js";
import { CallResolver } from "./calls/resolver.js";
import { finding } from "./finding.js";

export interface FileChecks {
  checks: Check[];
  unresolved: Gap[];
  /** Every test of the file, declared or not. */
  tests: FileTest[];
  resolver: CallResolver;
  covered: Set<Position>;
  /** Those that `undeclaredGap` has made. */
  gaps: Map<FileTest, Gap>;
  /** The tests that a check runs. A plain function that only its check makes a test is one of them. */
  testsCoveredBy(check: Check): FileTest[];
}

const EMPTY: Outline = { callables: [], registrations: [], suites: [] };

/** An open project reconciles after every edit, and most files' facts are then the objects that they were. */
const matched = new WeakMap<SourceFacts, FileChecks>();

export function checksIn(facts: SourceFacts): FileChecks {
  if (!matched.has(facts)) matched.set(facts, match(facts));
  return matched.get(facts)!;
}

function match(facts: SourceFacts): FileChecks {
  const resolver = new CallResolver(facts.outline ?? EMPTY, languageOf(facts.file)?.reading.tests?.obstacles);
  const covered = new Set<Position>();
  const covers = new Map<Check, Position[]>();
  const unresolved: Gap[] = [];
  const checks = facts.checks.map((check): Check => {
    const call = check.fields["call"];
    if (!call) return check;
    const resolution = resolver.resolve(call);
    if ("reason" in resolution) {
      unresolved.push(
        finding("unresolved-call", check, `call does not resolve: ${resolution.reason}`, resolution.remedy),
      );
      return check;
    }
    for (const each of resolution.covers) covered.add(each);
    const resolved = { ...check, target: resolution.target };
    covers.set(resolved, resolution.covers);
    return resolved;
  });
  const tests = testsOf(resolver, covered);
  const testsCoveredBy = (check: Check): FileTest[] => testsAt(covers.get(check) ?? [], tests);
  return { checks, unresolved, tests, resolver, covered, gaps: new Map(), testsCoveredBy };
}

export function undeclaredGap(facts: SourceFacts, test: FileTest): Gap {
  const { resolver, covered, gaps } = checksIn(facts);
  let gap = gaps.get(test);
  if (!gap) {
    const { name, line, positions } = test;
    const call = callCovering(
      resolver,
      positions.find((each) => !covered.has(each))!,
    );
    const message = `executable check ${name} has no resolving CHECKS declaration`;
    const remedy = call ? `add a CHECKS entry with "call: ${call}"` : NO_CALL;
    gaps.set(test, (gap = { kind: "undeclared-check", id: name, file: facts.file, line, message, remedy }));
  }
  return gap;
}

export const NO_CALL =
  'no call can name it: put it in a suite with a literal title, use test.each(rows)("title %s", …) or pass a named function; or keep it in the baseline, or its file under "harness"';
