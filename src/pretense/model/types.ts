// The types that tie a model to its system's interface.
import type { Domain, NotBound } from "../domains/domain.js";
import type { Fresh } from "./fresh.js";

type Method = (...args: never[]) => unknown;

// oxlint-disable-next-line typescript/no-explicit-any -- what a JavaScript caller gets, who names no interface
export type Untyped = any;

export type MethodName<System> = {
  [K in keyof System]-?: NonNullable<System[K]> extends Method ? K : never;
}[keyof System] &
  string;

export type AsyncMethodName<System> = {
  [K in MethodName<System>]: System[K] extends (...args: never[]) => PromiseLike<unknown> ? K : never;
}[MethodName<System>];

export type ArgumentsOf<F> = NonNullable<F> extends (...args: infer A) => unknown ? A : never;
export type ResultOf<F> = NonNullable<F> extends (...args: never[]) => infer R ? Awaited<R> : never;

export interface ModelOptions<System> {
  /** Names the model in reports, and the folder of its replays. */
  name?: string;
  /** Which methods of a fake return promises: all, or those listed. Types are erased, so it must be told. */
  async?: true | readonly AsyncMethodName<System>[];
}

export type ModelArguments<System> = 0 extends 1 & System
  ? [options?: { name?: string; async?: true | readonly string[] }]
  : [AsyncMethodName<System>] extends [never]
    ? [options?: { name?: string }]
    : [options: ModelOptions<System> & Required<Pick<ModelOptions<System>, "async">>];

/** The arguments before the one at position `I`. */
type Before<A extends readonly unknown[], I, Taken extends unknown[] = []> = `${Taken["length"]}` extends I
  ? Taken
  : I extends `${number}`
    ? Before<A, I, [...Taken, A[Taken["length"]]]>
    : Readonly<A>;

type Omissible<A extends readonly unknown[], I extends keyof A> = I extends `${number}`
  ? A extends Record<I, unknown>
    ? never
    : NotBound
  : NotBound;

export type ArgumentDomain<State, Earlier, T> = Domain<T> | ((state: State, earlier: Earlier) => Domain<T>);

export type ArgumentDomains<State, A extends readonly unknown[]> = {
  readonly [I in keyof A]: ArgumentDomain<State, Before<A, I>, A[I] | Omissible<A, I>>;
};

/** A value, a domain that recognises it, or a made-up value: at the top, or anywhere inside. */
export type Expected<R> =
  | R
  | Domain<R>
  | Fresh<R>
  | (R extends Method ? never : R extends object ? { [K in keyof R]: Expected<R[K]> } : never);

/** Returns false or fails an assertion to object. */
export type HoldsOrNot = boolean | void | PromiseLike<boolean | void>;

type Raised<State, A> =
  Error | (abstract new (...args: never[]) => Error) | ((state: State, args: A) => Error);
type Returned<State, A, R> = unknown extends R
  ? ((state: State, args: A) => unknown) | NonNullable<unknown> | null
  : Expected<R> | ((state: State, args: A) => Expected<R>);

type DeclaredOutcome<State, A, R> =
  | ((undefined extends R ? { returns?: Returned<State, A, R> } : { returns: Returned<State, A, R> }) & {
      raises?: never;
    })
  | { raises: Raised<State, A>; returns?: never };

interface Availability<State> {
  /** How often fuzzing takes it, against the others. The default is 1. */
  weight?: number;
  requires?: (state: State) => boolean;
}

export type Transition<
  System,
  State,
  Collaborators,
  A extends readonly unknown[],
  R,
> = Availability<State> & {
  name?: string;
  update?: (state: State, args: A, result: R) => unknown;
  ensures?: (state: State, args: A, result: R, system: System, collaborators: Collaborators) => HoldsOrNot;
} & ([] extends A ? { args?: ArgumentDomains<State, A> } : { args: ArgumentDomains<State, A> }) &
  DeclaredOutcome<State, A, R>;

export interface Seeding<State, A extends readonly unknown[]> extends Availability<State> {
  args?: { readonly [I in keyof A]: ArgumentDomain<State, readonly unknown[], A[I]> };
  update: (state: State, args: NoInfer<A>) => unknown;
}
