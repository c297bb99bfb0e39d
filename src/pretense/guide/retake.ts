// Takes a step of an earlier sequence again, on a system that has made up other values.
import { NOTHING } from "../domains/domain.js";
import type { Stream } from "../random.js";
import { bind } from "../search/arguments.js";
import type { PerformedStep } from "../sequence/sequence.js";
import { handles, isRecord, rewrite } from "../values/data.js";
import type { Trail } from "./view.js";

/** An argument that does not fit this time is drawn anew. */
export function retake(
  { rule, args }: PerformedStep,
  then: Trail,
  now: Trail,
  state: object,
  random: Stream,
): PerformedStep | undefined {
  if (!rule.allows(state)) return undefined;
  return bind(rule, state, (domain, at) => {
    if (!rule.dependsOnState(at)) return args[at];
    const value = counterpart(args[at], then, now);
    return value !== NOTHING && domain.contains(value) ? value : domain.draw(random);
  });
}

/** NOTHING for an object that may belong to the earlier system, however much it looks like one of this. */
function counterpart(value: unknown, then: Trail, now: Trail): unknown {
  const at = then.madeUp.indexOf(value);
  if (at >= 0) return now.madeUp[at] ?? NOTHING;
  if (Object(value) !== value) return value;
  if (handles.has(value as object) || !(Array.isArray(value) || isRecord(value))) return NOTHING;
  let isWhole = true;
  const copied = rewrite(value, (part) => {
    if (part === value) return undefined;
    const inner = Object(part) === part ? NOTHING : counterpart(part, then, now);
    isWhole &&= inner !== NOTHING;
    return { with: inner };
  });
  return isWhole ? copied : NOTHING;
}
