// Ranges of integers and floats, and the numbers beyond an anchor.
import { ModelError, refuseUnknownKeys } from "../errors.js";
import type { Stream } from "../random.js";
import { show } from "../values/show.js";
import { Domain, NOTHING, type Nothing } from "./domain.js";

/** Both ends are included. */
export interface Bounds {
  min?: number;
  max?: number;
}

/** How far fuzzing goes along a side that has no bound. */
const REACH = 1000;
const JUST_OFF = 3;

export function int(bounds: Bounds = {}): NumberRange {
  const { min, max } = checked("int", bounds);
  return new NumberRange({ accepts: "integer", draws: "integer", min: Math.ceil(min), max: Math.floor(max) });
}

/** Finite numbers, whole ones among them. */
export function float(bounds: Bounds = {}): NumberRange {
  const { min, max } = checked("float", bounds);
  return new NumberRange({ accepts: "number", draws: "number", min, max });
}

/** Accepts every number greater than the anchor, and draws those just past it. */
export function above(anchor: number): Domain<number> {
  return beyond("above", anchor, 1);
}

/** Accepts every number less than the anchor, and draws those just short of it. */
export function below(anchor: number): Domain<number> {
  return beyond("below", anchor, -1);
}

interface Shape {
  accepts: "integer" | "number";
  draws: "integer" | "number";
  min: number;
  max: number;
  sample?: readonly [number, number];
  /** The simplest member, where that is not the one nearest to zero. */
  origin?: number;
  /** The anchor that the range starts just past. */
  beyond?: number;
}

export class NumberRange extends Domain<number> {
  readonly #shape: Shape;
  readonly #low: number;
  readonly #high: number;
  readonly #origin: number;

  /** @internal */
  constructor(shape: Shape) {
    super();
    const { min, max, sample, origin } = (this.#shape = shape);
    const centre = clamp(0, min, max);
    const limit = shape.accepts === "integer" ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE;
    this.#low = Math.max(-limit, sample ? sample[0] : min === -Infinity ? centre - REACH : min);
    this.#high = Math.min(limit, sample ? sample[1] : max === Infinity ? centre + REACH : max);
    this.#origin = origin ?? clamp(0, this.#low, this.#high);
  }

  /** Draws only from `min` to `max`, and accepts as much as before. */
  sample(min: number, max: number): NumberRange {
    checked("sample", { min, max });
    if (!(min <= max && Number.isFinite(max - min))) {
      throw new ModelError(`sample needs a finite range, not ${min} to ${max}`);
    }
    const shape = this.#shape;
    const [low, high] = shape.draws === "integer" ? [Math.ceil(min), Math.floor(max)] : [min, max];
    // A range that depends on the state may have moved away from the sample: its nearest end is drawn then.
    return new NumberRange({
      ...shape,
      sample: [clamp(low, shape.min, shape.max), clamp(high, shape.min, shape.max)],
    });
  }

  contains(value: unknown): boolean {
    const { accepts, min, max } = this.#shape;
    const isNumber = accepts === "integer" ? Number.isSafeInteger(value) : Number.isFinite(value);
    return isNumber && (value as number) >= min && (value as number) <= max;
  }

  describe(): string {
    const { accepts, min, max, beyond } = this.#shape;
    if (beyond !== undefined) return `a number ${max === Infinity ? "above" : "below"} ${beyond}`;
    const ends = (min === -Infinity ? "" : ` from ${min}`) + (max === Infinity ? "" : ` up to ${max}`);
    return (accepts === "integer" ? "an integer" : "a number") + ends;
  }

  /** @internal */
  draw(random: Stream): number | Nothing {
    return this.#isEmpty() ? NOTHING : random.remember(clamp(this.#propose(random), this.#low, this.#high));
  }

  /** @internal */
  simplest(): number | Nothing {
    return this.#isEmpty() ? NOTHING : this.#origin;
  }

  smaller(value: number): Iterable<number> {
    const [origin, distance] = [this.#origin, value - this.#origin];
    const side = Math.sign(distance);
    const candidates = [origin, origin + side, origin + 2 * side, origin + 3 * side, origin - distance];
    // Clocks, pages and counters repeat after a round number, so a whole period less may fail just the same.
    for (const base of Math.abs(value) > 4 ? [10, 2] : []) {
      const period = Math.sign(value) * base ** Math.floor(Math.log(Math.abs(value)) / Math.log(base));
      candidates.push((value % period) + 0, value - period);
    }
    if (!Number.isInteger(value)) {
      for (const digits of [0, 1, 2, 4, 8]) candidates.push(Number(value.toFixed(digits)));
      candidates.push(Math.floor(value), Math.ceil(value));
    }
    for (
      let gap = Math.trunc(distance / 2);
      Math.abs(gap) > 2;
      gap = Math.trunc(gap / (gap > 2 ** 64 ? 2 ** 32 : 2))
    ) {
      candidates.push(value - gap);
    }
    candidates.push(value - 2 * side, value - side);
    const rank = this.rank(value);
    return [...new Set(candidates)].filter(
      (candidate) => this.contains(candidate) && this.rank(candidate) < rank,
    );
  }

  /** @internal */
  rank(value: number): number {
    const distance = value - this.#origin;
    if (distance === 0) return 0;
    const digits = Number.isInteger(value) ? 0 : String(value).length;
    return Math.abs(distance) + (distance < 0 ? 0.25 : 0) + digits;
  }

  /** @internal */
  override larger(value: number): Iterable<number> {
    return [this.#high, this.#low].filter(
      (end) => end !== value && end !== this.#origin && this.contains(end),
    );
  }

  /** @internal */
  override nearest(value: unknown): number | Nothing {
    const clamped = typeof value === "number" ? clamp(value, this.#low, this.#high) : NaN;
    return this.contains(clamped) ? clamped : this.simplest();
  }

  /** @internal Keeps the distance to the nearer end: "all but one of the balance" stays that. */
  override carry(value: unknown, from: Domain<unknown>): unknown {
    if (!(from instanceof NumberRange) || typeof value !== "number") return value;
    const byLow = from.#low === this.#low ? Infinity : Math.abs(value - from.#low);
    const byHigh = from.#high === this.#high ? Infinity : Math.abs(from.#high - value);
    if (byLow === Infinity && byHigh === Infinity) return value;
    return value + (byLow <= byHigh ? this.#low - from.#low : this.#high - from.#high);
  }

  /** @internal An amount that happens to equal a numeric id does not refer to it. */
  override link(value: number): unknown {
    return value;
  }

  #isEmpty(): boolean {
    return this.#shape.min > this.#shape.max || this.#low > this.#high;
  }

  #propose(random: Stream): number {
    const low = this.#low;
    const high = this.#high;
    const origin = this.#origin;
    const whole = this.#shape.draws === "integer";
    const kind = random.fraction();
    if (kind < 0.16) return random.pick([low, high, high, origin, low + 1, high - 1]);
    if (kind < 0.34) {
      const earlier = random.recall() as number;
      if (
        typeof earlier === "number" &&
        earlier >= low &&
        earlier <= high &&
        (!whole || Number.isInteger(earlier))
      ) {
        return earlier;
      }
    }
    let reach = Infinity;
    if (random.chance(random.modesty)) reach = 1 << random.integer(0, 2);
    else if (random.chance(0.3))
      reach = Math.ceil(Math.exp(random.fraction() * Math.log(high / 2 - low / 2 + 1)) * 2);
    const from = Math.max(low, origin - reach);
    const to = Math.min(high, origin + reach);
    if (whole) return random.integer(from, to);
    const share = random.fraction();
    const value = from * (1 - share) + to * share;
    return random.chance(0.4) ? Number(value.toFixed(random.integer(0, 2))) : value;
  }
}

function beyond(name: string, anchor: number, side: 1 | -1): NumberRange {
  if (!Number.isFinite(anchor)) throw new ModelError(`${name} needs a finite number, not ${show(anchor)}`);
  const edge = adjacentFloat(anchor, side);
  const whole = Math.abs(anchor) < 2 ** 52 && Number.isInteger(anchor);
  const first = whole ? anchor + side : edge;
  const last = first + side * JUST_OFF;
  return new NumberRange({
    accepts: "number",
    draws: whole ? "integer" : "number",
    min: side > 0 ? edge : -Infinity,
    max: side > 0 ? Infinity : edge,
    sample: side > 0 ? [first, last] : [last, first],
    origin: first,
    beyond: anchor,
  });
}

const bits = new DataView(new ArrayBuffer(8));

function adjacentFloat(value: number, side: 1 | -1): number {
  if (value === 0) return side * Number.MIN_VALUE;
  bits.setFloat64(0, value);
  bits.setBigInt64(0, bits.getBigInt64(0) + (Math.sign(value) === side ? 1n : -1n));
  return bits.getFloat64(0);
}

function checked(name: string, bounds: Bounds): Required<Bounds> {
  if (typeof bounds !== "object") throw new ModelError(`${name} takes { min, max }, not ${show(bounds)}`);
  for (const key in bounds)
    if (key !== "min" && key !== "max") refuseUnknownKeys(name, bounds, ["min", "max"]);
  // `max: s.limits.get(id)` with a missing entry must not mean "no limit".
  const min = "min" in bounds ? bounds.min : -Infinity;
  const max = "max" in bounds ? bounds.max : Infinity;
  if (typeof min !== "number" || typeof max !== "number" || Number.isNaN(min) || Number.isNaN(max)) {
    throw new ModelError(`${name} needs numbers as bounds, not ${show(bounds)}`);
  }
  return { min, max };
}

/** Adding zero turns -0 into 0, which no user means to be tested with. */
function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value)) + 0;
}
