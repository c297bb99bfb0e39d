// Resolves `call: self::name` to what the executor can really run in the declaring file.
import type { ObstacleWording } from "../../languages/reading.js";
import { isUnknown } from "../../model/declaration.js";
import { embeddedTestNamed } from "../../model/embedded-tests.js";
import { groupBy } from "../../model/lists/group-by.js";
import { nearest } from "../../model/lists/nearest.js";
import type { Callable, Outline, RegisteringCall } from "../../model/source.js";
import { type NameIndex, nameIndex } from "./by-name.js";
import { pathIndex } from "./by-path.js";
import { type Position, positionsIn, SEPARATOR, wrappedLinesOf, type WrittenTest } from "./positions.js";
import { PREFIX, type Resolution, type Resolved, type Unresolved } from "./resolution.js";

// === CONTRACTS ===
// id: call_resolves_only_to_the_callable
//   given: a call that names a nested function, a generator, a name defined twice, an import path or a function that needs arguments
//   then: the audit reports an unresolved-call gap that says which
//   class: evidence
//
// id: suite_covers_its_own_tests
//   given: a check that names a suite or a class
//   then: it covers every test inside, computed and shared ones included, and no test outside
//   class: evidence
//
// id: plain_names_keep_their_tests
//   given: a call that names one test of its own file, and a namesake that is inherited from another file
//   then: the call still names the test of its own file
//   class: correctness
// === END CONTRACTS ===

/** Serves one file. Each index is built when a call first needs it. */
export class CallResolver {
  readonly positions: Position[];
  readonly #byWritten: Map<unknown, Position[]>;
  #direct: NameIndex | undefined;
  #all: NameIndex | undefined;
  #paths: ((name: string) => Resolution | undefined) | undefined;

  constructor(
    readonly outline: Outline,
    readonly wording?: ObstacleWording,
  ) {
    this.positions = positionsIn(outline);
    this.#byWritten = groupBy(this.positions, ({ of }) => of);
  }

  positionsOf = (test: WrittenTest): Position[] => this.#byWritten.get(test) ?? [];

  resolve(call: string): Resolution {
    if (!call.startsWith(PREFIX)) return withoutPrefix(call);
    const written = call.slice(PREFIX.length).trim();
    const name = embeddedTestNamed(written, this.outline)?.name ?? written;
    // The plainest reading comes first, so that no path, suite or indirect test changes what it names.
    const plain = (this.#direct ??= nameIndex(
      directPartOf(this.outline),
      this.positionsOf,
      this.wording,
    )).resolve(name);
    if (plain && "target" in plain) return this.#withIndirectTwins(plain);
    const all = (this.#all ??= nameIndex(this.outline, this.positionsOf, this.wording));
    const named = all.resolve(name);
    if (named && "target" in named) return named;
    const byPath = (this.#paths ??= pathIndex(this.outline, this.positions, (each) => all.resolve(each)))(
      name,
    );
    const isSuite = !!byPath && ("reason" in byPath || byPath.target.type === "suite");
    const isClass = this.outline.suites.some(({ title }) => title === name || name.endsWith(`.${title}`));
    return (isSuite && isClass ? byPath : (named ?? byPath)) ?? this.#missing(name);
  }

  /** An indirect test with the very same path, or with the same function for its body, is the same check. */
  #withIndirectTwins({ target, covers }: Resolved): Resolved {
    const indirect = this.outline.registrations.filter((each) => each.indirect);
    if (indirect.length === 0) return { target, covers };
    const paths = new Set(covers.map(({ path }) => JSON.stringify(path)));
    const twins = indirect.flatMap((each) =>
      this.positionsOf(each).filter(({ path }) =>
        target.type === "function"
          ? (each.passes ?? each.wraps) === target.binding
          : !each.computed && !each.table && paths.has(JSON.stringify(path)),
      ),
    );
    const all = [...covers, ...twins];
    if (target.type !== "registration") return { target, covers: all };
    const lines = wrappedLinesOf(all.map(({ of }) => of as RegisteringCall));
    return { target: { ...target, registration: { ...target.registration, ...lines } }, covers: all };
  }

  #missing(name: string): Unresolved {
    const usable = this.positions.filter(
      ({ of, path }) => !(of as Callable).obstacle && path.at(-1) !== null,
    );
    const depth = name.split(SEPARATOR).length;
    const suggestion = nearest(name, [
      ...usable.flatMap(({ of }) => ("name" in of ? of.name : [])),
      ...usable.map(({ names }) => names.slice(-depth).join(SEPARATOR)),
    ]);
    const head = name.slice(0, name.indexOf("."));
    const isImportPath =
      /^\w+(?:\.\w+)+$/.test(name) && !this.outline.callables.some((each) => each.name === head);
    const what = /\s/.test(name) ? "function or test titled" : "function";
    return {
      reason: isImportPath
        ? `"${name}" is a dotted import path, not a name in this file`
        : `no ${what} "${name}" in this file`,
      remedy: suggestion
        ? `did you mean ${PREFIX}${suggestion}?`
        : "name a top-level function, a test method or class, or the literal title of a test or suite",
    };
  }
}

/** An indirect function keeps its own name from a method that ends in it, and is itself resolved later. */
function directPartOf(outline: Outline): Outline {
  return {
    ...outline,
    callables: outline.callables.map((each) =>
      each.indirect ? { ...each, obstacle: "not-collected" } : each,
    ),
    registrations: outline.registrations.filter(({ indirect }) => !indirect),
  };
}

function withoutPrefix(call: string): Unresolved {
  if (isUnknown(call)) return { reason: "it is hmmm", remedy: `name the test: ${PREFIX}name` };
  const what = /^[\w./-]+[.:]\w+$/.test(call)
    ? "is a dotted import path, and the audit imports nothing"
    : `does not start with ${PREFIX}`;
  return {
    reason: `"${call}" ${what}`,
    remedy: `declare the check in the test's own file, as ${PREFIX}${call.split(/[.:]/).at(-1)}`,
  };
}
