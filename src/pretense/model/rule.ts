// One transition at run time. Every call into the user's callbacks goes through here, to blame the model.
import { Domain, NotBound } from "../domains/domain.js";
import { ModelError, mistakeIn } from "../errors.js";
import { errorOf, type ErrorClass } from "../values/codec.js";
import { isThenable } from "../values/data.js";
import { isError, show } from "../values/show.js";
import { type Callback, checkedParts, type Parts } from "./parts.js";

export type Expectation =
  { kind: "returns"; value: unknown } | { kind: "raises"; error: Error } | { kind: "anything" };

const NO_ARGUMENTS = Object.freeze([]);

export class TransitionRule {
  readonly name: string;
  /** Absent when the transition only seeds the state. */
  readonly operation: string | undefined;
  readonly weight: number;
  /** Its place among the transitions of its model. */
  readonly position: number;
  readonly arity: number;
  readonly changesState: boolean;
  /** The domains of all arguments, when none depends on the state. */
  readonly fixedDomains: Domain<unknown>[] | undefined;
  readonly ensures: Callback | undefined;
  /** What is expected whatever the state and the arguments. */
  readonly #constant: Expectation | undefined;
  /** Each argument's domain, where that does not depend on the state. */
  readonly #fixed: readonly (Domain<unknown> | undefined)[];
  readonly #parts: Parts;

  constructor(name: string, operation: string | undefined, position: number, given: unknown) {
    const parts = checkedParts(name, given, operation === undefined);
    const { requires, args = [], returns, raises, update } = parts;
    // One shape for every transition, which keeps the reads in the fuzzing loop fast.
    this.#parts = { requires, args, returns, raises, update };
    this.#fixed = args.map((binder) => (binder instanceof Domain ? binder : undefined));
    this.#constant = constantExpectation(parts);
    this.fixedDomains = this.#fixed.includes(undefined) ? undefined : (this.#fixed as Domain<unknown>[]);
    this.changesState = update !== undefined;
    this.name = name;
    this.position = position;
    this.operation = operation;
    this.weight = parts.weight ?? 1;
    this.arity = args.length;
    this.ensures = parts.ensures;
  }

  allows(state: object): boolean {
    if (!this.#parts.requires) return true;
    const allowed = this.#call("requires", this.#parts.requires, state);
    if (typeof allowed === "boolean") return allowed;
    throw new ModelError(`${this.where("requires")} must return true or false, not ${show(allowed)}`);
  }

  /** The domain of one argument, given those before it. */
  domainOf(at: number, state: object, args: readonly unknown[]): Domain<unknown> {
    const fixed = this.#fixed[at];
    if (fixed) return fixed;
    const earlier = at === 0 ? NO_ARGUMENTS : passed(args.slice(0, at));
    const domain = this.#call("args", this.#parts.args![at] as Callback, state, earlier);
    if (domain instanceof Domain) return domain;
    throw new ModelError(
      `${this.where("args")} must give a domain, not ${show(domain)}; for a fixed value use oneOf(value)`,
    );
  }

  dependsOnState(position: number): boolean {
    return !this.#fixed[position];
  }

  /** Why this transition does not cover the call, or nothing when it does. Lazy, since most go unread. */
  refusal(state: object, args: readonly unknown[]): (() => string) | undefined {
    if (!this.allows(state)) return () => "its guard (requires) is false";
    if (args.length > this.arity) return () => `it takes ${this.arity} arguments, not ${args.length}`;
    const padded = Array.from({ length: this.arity }, (_, at) => (at < args.length ? args[at] : NotBound));
    for (const [at, value] of padded.entries()) {
      const domain = this.domainOf(at, state, padded);
      if (!this.guarded("args", () => domain.contains(value))) {
        return () =>
          `argument ${at + 1} is ${value === NotBound ? "omitted" : show(value)}, not ${domain.describe()}`;
      }
    }
    return undefined;
  }

  expectation(state: object, args: readonly unknown[]): Expectation {
    if (this.#constant) return this.#constant;
    const { returns, raises } = this.#parts;
    if (raises === undefined)
      return { kind: "returns", value: this.#call("returns", returns as Callback, state, args) };
    const error = this.#call("raises", raises as Callback, state, args);
    if (isError(error)) return { kind: "raises", error };
    throw new ModelError(`${this.where("raises")} must give an error, not ${show(error)}`);
  }

  /** The error for a fake to throw: one of its own for each call, with that call's stack. */
  errorFor(expected: Error): Error {
    const { raises } = this.#parts;
    return isErrorClass(raises) ? instanceOf(raises) : expected;
  }

  update(state: object, args: readonly unknown[], result: unknown): void {
    if (this.#parts.update) this.#call("update", this.#parts.update, state, args, result);
  }

  /** Runs code that may reach the user's own, such as a domain's filter. */
  guarded<T>(part: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw mistakeIn(this.where(part), error);
    }
  }

  where(part: string): string {
    return `${part} of transition "${this.name}"`;
  }

  #call(
    part: string,
    callback: Callback,
    state: object,
    args?: readonly unknown[],
    result?: unknown,
  ): unknown {
    let value: unknown;
    try {
      value = callback(state, args, result);
    } catch (error) {
      throw mistakeIn(this.where(part), error);
    }
    if (!isThenable(value)) return value;
    value.then(undefined, () => {});
    throw new ModelError(`${this.where(part)} returned a promise; only ensures and invariants may be async`);
  }
}

/** What the method really gets: omitted arguments at the end are not passed. */
export function passed(args: readonly unknown[]): readonly unknown[] {
  return args.length > 0 && args[args.length - 1] === NotBound ? args.slice(0, args.indexOf(NotBound)) : args;
}

function constantExpectation(parts: Parts): Expectation | undefined {
  const { returns, raises } = parts;
  if (isErrorClass(raises)) return { kind: "raises", error: instanceOf(raises) };
  if (raises !== undefined) return isError(raises) ? { kind: "raises", error: raises } : undefined;
  if (!("returns" in parts)) return { kind: "anything" };
  return typeof returns === "function" ? undefined : { kind: "returns", value: returns };
}

function instanceOf(errorClass: ErrorClass): Error {
  return errorOf(errorClass, { name: errorClass.name, message: "" });
}

function isErrorClass(value: unknown): value is ErrorClass {
  if (typeof value !== "function") return false;
  return value === Error || value.prototype instanceof Error || "captureStackTrace" in value;
}
