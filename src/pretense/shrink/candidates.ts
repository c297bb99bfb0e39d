// Changes to several places of a trace at once, for when no single change keeps the failure.
import { isSame, partsOf, replaceAt, rewrite, type Path } from "../values/data.js";
import { Reference } from "../values/reference.js";
import type { FailingRun } from "./shrinker.js";
import type { TraceStep } from "../replay/trace.js";

type TraceSteps = readonly TraceStep[];

interface Part {
  step: number;
  path: Path;
  value: unknown;
}

export function withPart(steps: TraceSteps, step: number, path: Path, value: unknown): TraceSteps {
  return steps.with(step, { ...steps[step]!, args: replaceAt(steps[step]!.args, path, value) as unknown[] });
}

/** A key that is put and then read must change in both places. */
export function* withEqualValuesLowered(best: FailingRun): Generator<TraceSteps> {
  const parts = partsIn(best.steps);
  for (const [step, { args }] of best.steps.entries()) {
    for (const [at, value] of args.entries()) {
      for (const lower of best.alternatives("smaller", step, at)) {
        const [from, to] = difference(value, lower);
        const equal = parts.filter((part) => isSame(part.value, from));
        if (equal.length < 2 || equal[0]!.step !== step) continue;
        yield substituted(best.steps, (part) => (isSame(part, from) ? to : part));
        if (parts.some((part) => isSame(part.value, to))) {
          yield substituted(best.steps, (part) => (isSame(part, from) ? to : isSame(part, to) ? from : part));
        }
        const elsewhere = equal.filter((part) => part.step !== step && part.path.length === 1);
        for (const other of equal.length > 2 ? elsewhere : []) {
          yield withPart(withPart(best.steps, step, [at], lower), other.step, other.path, to);
        }
      }
    }
  }
}

/** A push and its pop can only go together. */
export function* withoutTwoSteps({ steps }: FailingRun): Generator<TraceSteps> {
  for (let gap = 1; gap < Math.min(steps.length - 1, 12); gap++) {
    for (let first = 0; first + gap < steps.length - 1; first++) {
      yield steps.toSpliced(first + gap, 1).toSpliced(first, 1);
    }
  }
}

/** Deletes a step, and changes another so that it does the work of both. */
export function* withAStepMergedIntoAnother(best: FailingRun): Generator<TraceSteps> {
  const { steps } = best;
  const parts = partsIn(steps);
  for (let gone = 0; gone < steps.length - 1; gone++) {
    const given = parts.filter(({ step }) => step === gone).map(({ value }) => value);
    const nearestFirst = parts
      .filter(({ step }) => step !== gone)
      .sort((a, b) => Math.abs(a.step - gone) - Math.abs(b.step - gone))
      .slice(0, 16);
    for (const { step, path, value } of nearestFirst) {
      const values = mergers(value, given);
      if (path.length === 1) {
        values.push(...best.alternatives("larger", step, path[0] as number));
        values.push(...[...best.alternatives("smaller", step, path[0] as number)].slice(0, 2));
      }
      for (const merged of new Set(values)) {
        if (!isSame(merged, value)) yield withPart(steps, step, path, merged).toSpliced(gone, 1);
      }
    }
    // The later steps may be tied to each other, as a limit is to the amount that crosses it.
    const numbers = parts.filter(({ step, value }) => step !== gone && typeof value === "number");
    for (const change of numbers.length > 1 ? [-1, 1] : []) {
      yield numbers.reduce((all, part) => shifted(all, part, change), steps).toSpliced(gone, 1);
    }
  }
}

/** Lowers one number while another keeps their sum, or their difference. */
export function* withTwoNumbersShifted(best: FailingRun): Generator<TraceSteps> {
  const numbers = partsIn(best.steps).filter(({ value }) => typeof value === "number");
  for (const [index, first] of numbers.entries()) {
    const value = first.value as number;
    const changes = new Set([
      -value,
      Math.sign(value) - value,
      -Math.trunc(value / 2),
      -Math.trunc(value / 8),
      -Math.sign(value),
    ]);
    const later = numbers.slice(index + 1, index + 9);
    for (const change of [...changes].filter((amount) => amount !== 0)) {
      const lowered = shifted(best.steps, first, change);
      for (const second of later)
        yield* [shifted(lowered, second, change), shifted(lowered, second, -change)];
      const large = later.filter((part) => Math.abs(part.value as number) >= Math.abs(change));
      if (large.length > 1) yield large.reduce((all, part) => shifted(all, part, change), lowered);
    }
  }
}

/** A shorter wait may be enough if one token less is taken, at a rate that only the system knows. */
export function* withOneLoweredAndOneNudged(best: FailingRun): Generator<TraceSteps> {
  const numbers = partsIn(best.steps).filter(({ value }) => typeof value === "number");
  for (const [step, { args }] of best.steps.entries()) {
    for (const at of args.keys()) {
      const lower = [...best.alternatives("smaller", step, at)];
      const others = numbers.filter(
        (part) => Math.abs(part.step - step) <= 4 && (part.step !== step || part.path[0] !== at),
      );
      for (const value of lower.length > 10 ? [...lower.slice(0, 9), lower.at(-1)] : lower) {
        const lowered = withPart(best.steps, step, [at], value);
        for (const other of others.slice(0, 8))
          yield* [shifted(lowered, other, -1), shifted(lowered, other, 1)];
      }
    }
  }
}

/** Gives each failure one order, in which the other passes may get further. */
export function* withAStepMoved({ steps }: FailingRun): Generator<TraceSteps> {
  for (let from = 0; from < steps.length; from++) {
    for (let to = Math.max(0, from - 4); to <= Math.min(steps.length - 1, from + 4); to++) {
      if (to !== from && to !== from - 1) yield steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]!);
    }
  }
}

function partsIn(steps: TraceSteps): Part[] {
  return steps.flatMap(({ args }, step) =>
    [...partsOf(args)].map(([path, value]) => ({ step, path, value })),
  );
}

function shifted(steps: TraceSteps, { step, path, value }: Part, change: number): TraceSteps {
  return withPart(steps, step, path, (value as number) + change);
}

function substituted(steps: TraceSteps, replace: (part: unknown) => unknown): TraceSteps {
  const inArgument = (argument: unknown): unknown =>
    rewrite(argument, (part) => (Object.is(replace(part), part) ? undefined : { with: replace(part) }));
  return steps.map((step) => ({ ...step, args: step.args.map(inArgument) }));
}

/** The one innermost part in which two values differ, or else the values themselves. */
function difference(a: unknown, b: unknown): [unknown, unknown] {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || a instanceof Reference) return [a, b];
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  const keys = Object.keys({ ...a, ...b }).filter((key) => !isSame(left[key], right[key]));
  return keys.length === 1 && keys[0]! in a && keys[0]! in b
    ? difference(left[keys[0]!], right[keys[0]!])
    : [a, b];
}

function mergers(value: unknown, given: readonly unknown[]): unknown[] {
  const alike = given.filter(
    (other) => typeof other === typeof value && Array.isArray(other) === Array.isArray(value),
  );
  if (typeof value === "number") {
    const combined = (alike as number[]).flatMap((other) => [value + other, value - other, other]);
    return [...combined, value - 1, value + 1, value * 2];
  }
  if (typeof value === "string") return alike.flatMap((other) => [other, other + value, value + other]);
  if (!Array.isArray(value)) return alike;
  return (alike as unknown[][]).flatMap((other) => [[...other, ...value], [...value, ...other], other]);
}
