// Matches one file's CHECKS entries with the tests that it really holds.
import type { Span } from "../model/declaration.js";
import type { Check, Gap } from "../model/graph.js";
import { groupBy } from "../model/group-by.js";
import { languageNameOf } from "../languages/index.js";
import type { Callable, Registration, SourceFacts } from "../model/source.js";
import { finding } from "./finding.js";
import { callResolver } from "./resolve-call.js";

export interface Witnesses {
  checks: Check[];
  unresolved: Gap[];
  undeclared: Gap[];
}

const SHARED_TITLE =
  "another test here has this title: give it one of its own or a named function, and add a CHECKS entry for that";
const COMPUTED_TITLE =
  'a computed title cannot be named: use test.each(rows)("title %s", …) or pass a named function; or keep it in the baseline, or its file under "harness"';

export function witnessesIn(facts: SourceFacts): Witnesses {
  const { file, outline = { callables: [], registrations: [] } } = facts;
  const resolve = facts.checks.length > 0 ? callResolver(outline) : undefined;
  const covered = new Set<Callable | Registration>();
  const unresolved: Gap[] = [];

  const checks = facts.checks.map((check): Check => {
    const call = check.fields["call"];
    if (!call) return check;
    const resolution = resolve!(call);
    if ("reason" in resolution) {
      unresolved.push(
        finding("unresolved-call", check, `call does not resolve: ${resolution.reason}`, resolution.remedy),
      );
      return check;
    }
    for (const each of resolution.covers) covered.add(each);
    return { ...check, target: resolution.target };
  });

  // In a test folder's helper files, only what could be called as it stands is taken for a test.
  const isHelper =
    facts.role === "support" && facts.checks.length === 0 && languageNameOf(file) === "javascript";
  const functions = outline.callables.filter(
    (each) => each.executable && !covered.has(each) && !(isHelper && each.obstacle),
  );
  const reported = new Set(functions.map(({ binding, name }) => binding ?? name));
  const registrations = outline.registrations.filter(
    (each) => !covered.has(each) && !reported.has(each.passes ?? each.wraps ?? ""),
  );
  const titled = groupBy(outline.registrations, ({ title, computed }) =>
    computed ? undefined : title.trim(),
  );
  const remedyFor = ({ title, computed, passes }: Registration): string => {
    const isShared = !computed && titled.get(title.trim())!.length > 1;
    const name = computed || isShared ? passes : title;
    if (name !== undefined) return `add a CHECKS entry with "call: self::${name}"`;
    return isShared ? SHARED_TITLE : COMPUTED_TITLE;
  };
  const undeclared = [
    ...functions.map(({ name, line }) =>
      undeclaredGap(name, { file, line }, `add a CHECKS entry with "call: self::${name}"`),
    ),
    ...registrations.map((each) =>
      undeclaredGap((each.computed && each.passes) || each.title, { file, line: each.line }, remedyFor(each)),
    ),
  ];
  return { checks, unresolved, undeclared };
}

function undeclaredGap(name: string, span: Span, remedy: string): Gap {
  const message = `executable check ${name} has no resolving CHECKS declaration`;
  return { kind: "undeclared-check", id: name, ...span, message, remedy };
}
