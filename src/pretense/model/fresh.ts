// Marks a place in a result where the system makes up a value, such as an id.
import { inspect } from "node:util";
import { requireDomains, type Domain } from "../domains/domain.js";
import { ModelError, refuseUnknownKeys } from "../errors.js";

export interface FreshOptions<T> {
  /** What the value must be. The default is anything of the type that `make` gives. */
  within?: Domain<T>;
  /** Values of one pool must all differ. The default is a pool per operation and place in its result. */
  pool?: string;
  /** Lets the system hand out a value again, as with a slot that was freed. */
  reusable?: boolean;
}

/** `make` gives a fake its values, from `n` = 1. The real system may return any other that is new. */
export function fresh<T>(make: (n: number) => T, options: FreshOptions<NoInfer<T>> = {}): Fresh<T> {
  if (typeof make !== "function")
    throw new ModelError("fresh needs a function, as in fresh((n) => `id-${n}`)");
  refuseUnknownKeys("fresh", options, ["within", "pool", "reusable"]);
  if (options.within) requireDomains("fresh's within", [options.within]);
  return new Fresh(make, options);
}

export class Fresh<out T> {
  readonly make: (n: number) => T;
  readonly options: FreshOptions<T>;
  #kind: string | undefined;

  constructor(make: (n: number) => T, options: FreshOptions<T>) {
    this.make = make;
    this.options = options;
  }

  fits(value: unknown): boolean {
    return this.options.within?.contains(value) ?? kindOf(value) === (this.#kind ??= kindOf(this.make(1)));
  }

  [inspect.custom](): string {
    return `<new: ${this.options.within?.describe() ?? `any ${kindOf(this.make(1))}`}>`;
  }
}

function kindOf(value: unknown): string {
  if (value === null || Number.isNaN(value)) return String(value);
  return typeof value;
}
