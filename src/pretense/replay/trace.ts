// A sequence in a form that can run again, though the system will make up other values.
import { NOTHING, type Domain, type Linker } from "../domains/domain.js";
import { Fresh } from "../model/fresh.js";
import type { TransitionRule } from "../model/rule.js";
import { shareARound, type Timing } from "../overlap/timing.js";
import { isSame, rewrite } from "../values/data.js";
import { NUDGES, type Nudge } from "../values/nudges.js";
import { Reference } from "../values/reference.js";
import type { PerformedStep } from "../sequence/sequence.js";

export interface TraceStep {
  /** What references name this step by: its position in the trace that it came from. */
  id: number;
  rule: TransitionRule;
  /** Values, with a Reference wherever the system made one up. */
  args: readonly unknown[];
  /** Where the arguments came from when the step last ran. */
  domains?: readonly Domain<unknown>[];
  timing?: Timing | undefined;
}

export interface Trace {
  /** The sequence's own seed, which the system's set-up may use. */
  seed: number;
  steps: readonly TraceStep[];
}

/** A shorter id could be part of another string by chance. */
const UNMISTAKABLE_LENGTH = 8;

export function stepsOf(performed: readonly PerformedStep[]): TraceStep[] {
  return performed.map((step, id) => {
    const { rule, args, domains, timing } = step;
    return {
      id,
      rule,
      domains,
      timing,
      args: args.map((value, at) => linked(step, at, value, performed.slice(0, id))),
    };
  });
}

/** The value as argument `at` of the step, with references to the results of the steps before it. */
export function linked(
  step: PerformedStep,
  at: number,
  value: unknown,
  before: readonly PerformedStep[],
): unknown {
  // Only through the state can an argument know of a made-up value.
  if (!step.rule.dependsOnState(at)) return value;
  const linker = linkerOf(before.filter((other) => !shareARound(step, other)));
  return step.domains[at] ? step.domains[at].link(value, linker) : linker(value);
}

/** NOTHING when the value refers to a step that did not run, or that gave no such part this time. */
export function resolve(value: unknown, results: ReadonlyMap<number, PerformedStep>): unknown {
  let dangling = false;
  let refers = false;
  const resolved = rewrite(value, (part) => {
    if (!(part instanceof Reference)) return undefined;
    const source = results.get(part.step)?.madeUp.find(({ path }) => isSame(path, part.path));
    refers = true;
    dangling ||= !source;
    return { with: source && part.applyEdit(source.value) };
  });
  // An object that is a key of the state must stay that very object.
  return dangling ? NOTHING : refers ? resolved : value;
}

export function linkerOf(before: readonly PerformedStep[]): Linker {
  const all = before.flatMap(({ madeUp }, step) => madeUp.map((part) => ({ ...part, step }))).reverse();
  const fresh = all.filter(({ by }) => by instanceof Fresh);
  const sources = [
    ...fresh,
    ...all.filter(({ value }) => typeof value === "string" || typeof value === "number"),
  ];
  const referenceTo = (part: unknown): Reference | undefined => {
    const exact = sources.find(({ value }) => value === part);
    if (exact) return new Reference(exact.step, exact.path);
    if (typeof part !== "string") return undefined;
    for (const { value, step, path } of fresh) {
      if (typeof value !== "string" || value.length < UNMISTAKABLE_LENGTH) continue;
      const nudge = (Object.keys(NUDGES) as Nudge[]).find((name) => NUDGES[name].apply(value) === part);
      if (nudge) return new Reference(step, path, nudge);
      const at = part.indexOf(value);
      if (at >= 0) return new Reference(step, path, [part.slice(0, at), part.slice(at + value.length)]);
    }
    return undefined;
  };
  return (value) => {
    let refers = false;
    const symbolic = rewrite(value, (part) => {
      const reference = referenceTo(part);
      refers ||= reference !== undefined;
      return reference && { with: reference };
    });
    return refers ? symbolic : value;
  };
}
