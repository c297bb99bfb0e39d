// Spells the call that names a test or a suite: the reverse of resolving one.
import { groupBy } from "../../model/lists/group-by.js";
import type { Callable, RegisteringCall } from "../../model/source.js";
import { type Position, SEPARATOR } from "./positions.js";
import { PREFIX, type Resolved } from "./resolution.js";
import type { CallResolver } from "./resolver.js";

export interface NamedCall extends Resolved {
  /** With its `self::`. */
  call: string;
}

/** The shortest call that covers the position and is made of its own names, if any does. */
export function callFor(resolver: CallResolver, position: Position): NamedCall | undefined {
  const { names, type, of } = position;
  const spellings =
    type === "function"
      ? [(of as Callable).name]
      : [
          ...names.map((_, at) => names.slice(-1 - at).join(SEPARATOR)),
          "passes" in of ? of.passes : undefined,
        ];
  for (const name of spellings) {
    const resolution = name ? resolver.resolve(PREFIX + name) : undefined;
    if (!resolution || !("target" in resolution) || !resolution.covers.includes(position)) continue;
    if ((resolution.target.type === "suite") === (type === "suite"))
      return { call: PREFIX + name, ...resolution };
  }
  return undefined;
}

/** A call for the test itself, else for the nearest suite around it that can be named. */
export function callCovering(resolver: CallResolver, position: Position): string | undefined {
  const name = evidentName(resolver, position);
  if (name !== undefined) return PREFIX + name;
  return callFor(resolver, position)?.call ?? (position.parent && callCovering(resolver, position.parent));
}

const namesakes = new WeakMap<CallResolver, Map<string, Position[]>>();

/** The hook asks this of every test in the baseline, so the usual cases are answered without resolving anything. */
function evidentName(
  resolver: CallResolver,
  { type, of, names, path, floats }: Position,
): string | undefined {
  // A function has one spelling. Where that does not resolve, declaring it says why.
  if (type === "function") return (of as Callable).name;
  const { computed, generator, table } = of as RegisteringCall;
  if (type === "suite" || computed || generator) return undefined;
  if (!namesakes.has(resolver))
    namesakes.set(
      resolver,
      groupBy(resolver.positions, (each) => (each.type === "suite" ? undefined : each.names.at(-1))),
    );
  const byName = namesakes.get(resolver)!;
  const rivals = byName.get(names.at(-1)!)!;
  if (rivals.length === 1) return names.at(-1);
  const whole = names.join(SEPARATOR);
  const isExact =
    !floats && !path.includes(null) && rivals.every((each) => (each.of as RegisteringCall).table === table);
  return isExact && !byName.has(whole) ? whole : undefined;
}
