// Lays a file's tests and suites out by the paths that they have when they run.
import type { CallTarget } from "../../model/graph.js";
import type { Callable, Outline, Place, RegisteringCall, Registration, Suite } from "../../model/source.js";

export type WrittenTest = Callable | RegisteringCall;

/** One test or suite at one path. A test in a function that two suites call has two positions. */
export interface Position {
  of: WrittenTest | Suite;
  type: CallTarget["type"];
  /** As a call spells them, outermost first and then its own. */
  names: string[];
  /** As the runner will report them, with null for a title that is computed. */
  path: (string | null)[];
  floats: boolean;
  parent: Position | undefined;
  children: Position[];
}

export const SEPARATOR = " > ";

const [NO_NAMES, NO_PATH]: [Position["names"], Position["path"]] = [[], []];

/** Suites come first, each after the one around it. */
export function positionsIn({ callables, registrations, suites }: Outline): Position[] {
  const positions: Position[] = [];
  const add = (
    of: Position["of"],
    type: Position["type"],
    place: Place,
    title: string,
    computed?: true,
  ): void => {
    const parent = place.suite === undefined ? undefined : positions[place.suite];
    const position: Position = {
      of,
      type,
      names: (parent?.names ?? NO_NAMES).concat(title.trim()),
      path: (parent?.path ?? NO_PATH).concat(computed ? null : title),
      floats: !!place.floats,
      parent,
      children: [],
    };
    positions.push(position);
    parent?.children.push(position);
  };
  for (const suite of suites) add(suite, "suite", suite, suite.title, suite.computed);
  for (const each of callables) {
    if (each.obstacle === "nested") continue;
    const className = each.suite === undefined ? undefined : positions[each.suite]!.names.join(".");
    add(each, "function", each, className === undefined ? each.name : each.name.slice(className.length + 1));
  }
  for (const each of registrations) {
    for (const place of each.places) add(each, "registration", place, each.title, each.computed);
  }
  return positions;
}

/** The position, and all that is inside it. */
export function subtreeOf(position: Position): Position[] {
  const all = [position];
  for (const { children } of all) for (const child of children) all.push(child);
  return all;
}

/** What a runner needs to know of the call, and no more. */
export function registrationOf(call: RegisteringCall): Registration {
  const { places: _places, fingerprint: _fingerprint, indirect: _indirect, ...registration } = call;
  return registration;
}

/** Calls that are one check must all be found when they run, under whatever titles their wrappers give them. */
export function wrappedLinesOf(calls: Pick<Registration, "wrappedAt">[]): Pick<Registration, "wrappedAt"> {
  const lines = new Set(calls.flatMap(({ wrappedAt = [] }) => wrappedAt));
  return lines.size > 0 ? { wrappedAt: [...lines] } : {};
}

export function bindingOf({ binding, name }: Callable): string {
  return binding ?? name;
}
