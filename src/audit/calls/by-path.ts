// Resolves `outer > inner > title`, or a tail of it, to a test or a whole suite.
import type { CallTarget } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Callable, Outline, RegisteringCall } from "../../model/source.js";
import { isNamedBy } from "../../model/test-id.js";
import {
  bindingOf,
  type Position,
  registrationOf,
  SEPARATOR,
  subtreeOf,
  wrappedLinesOf,
} from "./positions.js";
import { ambiguous, blocked, PREFIX, type Resolution } from "./resolution.js";

/** The function returned gives undefined where no path ends so. */
export function pathIndex(
  { framework }: Outline,
  positions: Position[],
  resolveName: (name: string) => Resolution | undefined,
): (name: string) => Resolution | undefined {
  const byTail = new Map<string, Position[]>();
  for (const position of positions.filter(isNameable)) {
    for (const tail of tailsOf(position)) {
      if (!byTail.has(tail)) byTail.set(tail, []);
      byTail.get(tail)!.push(position);
    }
  }
  const functions = groupBy(positions, ({ type, of }) =>
    type === "function" ? bindingOf(of as Callable) : undefined,
  );
  const registered = positions.filter(({ type }) => type === "registration");
  const byTitle = groupBy(registered, ({ path }) => path.at(-1) ?? undefined);

  function resolveTests(twins: Position[]): Resolution {
    const { names, path, of } = twins[0]!;
    const name = names.join(SEPARATOR);
    const calls = twins.map((each) => each.of as RegisteringCall);
    const bodies = calls.flatMap(({ passes, wraps }) => functions.get(passes ?? wraps ?? "") ?? []);
    if (
      calls.some(({ generator }) => generator) ||
      bodies.some((each) => (each.of as Callable).obstacle === "generator")
    )
      return blocked(name, "generator");
    const { floats: _floats, ...written } = registrationOf(of as RegisteringCall);
    const registration = {
      ...written,
      suites: path.slice(0, -1),
      ...floatingOf(twins),
      ...wrappedLinesOf(calls),
    };
    const target: CallTarget = { type: "registration", name, registration, framework: framework! };
    return unlessConfused(target, [...twins, ...bodies], byTitle.get(written.title)!);
  }

  function resolveSuites(twins: Position[]): Resolution {
    const { names, path, of } = twins[0]!;
    const name = names.join(SEPARATOR);
    const inside = twins.flatMap(subtreeOf);
    const bodies = inside.flatMap((each) => {
      const { passes, wraps } = each.of as RegisteringCall;
      return functions.get(passes ?? wraps ?? "") ?? [];
    });
    const target: CallTarget = {
      type: "suite",
      name,
      path,
      line: of.line,
      ...floatingOf(twins),
      ...(framework && { framework }),
    };
    const isExact = !target.floats && !path.includes(null);
    return unlessConfused(target, [...inside, ...bodies], isExact ? [] : registered);
  }

  return (name) => {
    const ending = byTail.get(name) ?? byTail.get(name.split(/\s*>\s*/).join(SEPARATOR));
    if (!ending) return undefined;
    // A whole path comes before the tail of a longer one, and a test before a suite with the very same path.
    const whole = ending.filter(({ names }) => names.join(SEPARATOR) === name);
    const tests = whole.filter(({ type }) => type !== "suite");
    const found = tests.length > 0 ? tests : whole.length > 0 ? whole : ending;
    const [first] = found as [Position];
    if (found.some((other) => keyOf(other) !== keyOf(first))) {
      const what = found.some(({ type }) => type === "suite") ? "test or suite" : "test";
      const reason = `"${name}" is the title or name of more than one ${what}`;
      const longer = found.find(({ names }) => names.join(SEPARATOR) !== name)?.names.join(SEPARATOR);
      const remedy = longer ? `say which, as in ${PREFIX}${longer}` : "give each a title of its own";
      return ambiguous(
        reason,
        found.map(({ of }) => of),
        remedy,
      );
    }
    if (first.type === "function") return resolveName((first.of as Callable).name);
    if (first.type === "registration") return resolveTests(found);
    // A class is bound to its name, so a second one replaces the first.
    const bound = functions.get(first.names.join(".")) ?? [];
    if (framework === undefined && bound.length > 1)
      return ambiguous(
        `"${name}" is defined twice`,
        bound.map(({ of }) => of),
        "rename or remove one",
      );
    return resolveSuites(found);
  };
}

/** Top-level functions have no path beyond their name, and a computed title is not known until it runs. */
function isNameable({ type, path, parent, of }: Position): boolean {
  if (type === "function") return !!parent && (of as Callable).obstacle !== "not-collected";
  return type === "suite" || path.at(-1) !== null;
}

function tailsOf({ names, type }: Position): Set<string> {
  const tails = names.map((_, at) => names.slice(at));
  const mayBeDotted = type !== "registration" && names.every((name) => /^\p{ID_Continue}+$/u.test(name));
  return new Set(
    tails.flatMap((tail) => (mayBeDotted ? [tail.join(SEPARATOR), tail.join(".")] : tail.join(SEPARATOR))),
  );
}

/** Positions with one key are one check. */
function keyOf({ type, names, path, of }: Position): string {
  return JSON.stringify([type, names, path, (of as RegisteringCall).table]);
}

function floatingOf(twins: Position[]): { floats?: true } {
  return twins.some(({ floats }) => floats) ? { floats: true } : {};
}

/** Where a title is computed or a caller is unknown, the runner could take another test for the one that is meant. */
function unlessConfused(target: CallTarget, covers: Position[], others: Position[]): Resolution {
  const own = new Set(covers);
  const rivals = others.filter((each) => {
    if (own.has(each)) return false;
    const { title, table } = each.of as RegisteringCall;
    const path = each.path.map((name) => name ?? "\0");
    return isNamedBy(target, { path, template: table && title });
  });
  if (rivals.length === 0) return { target, covers };
  return ambiguous(
    `a run could not tell "${target.name}" from other tests, as a title is computed or it stands in a callback`,
    rivals.map(({ of }) => of),
    "name a suite around it, or put it in a suite with a literal title of its own",
  );
}
