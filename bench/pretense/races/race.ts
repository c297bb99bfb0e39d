// What each racy system provides, and the collaborators that they share.
import type { Untyped } from "../../../src/pretense/model/types.js";

export type Schedule = <T extends object>(collaborator: T) => T;

export interface RaceOperation<State> {
  /** The values of each argument; the first is the simplest. */
  args: readonly (readonly unknown[])[];
  /** What the call does when nothing overlaps with it: changes the state, and gives the result. */
  run(state: State, ...args: Untyped[]): unknown;
  reads?: true;
}

export interface Race<State extends object = object> {
  name: string;
  create(buggy: boolean, scheduled: Schedule): object;
  start(): State;
  operations: Record<string, RaceOperation<State>>;
  /** How many calls the smallest counterexample has. Two of them overlap. */
  fewestSteps: number;
}

export function race<State extends object>(parts: Race<State>): Race {
  return parts as unknown as Race;
}

export class Store<V> {
  readonly #values = new Map<string, V>();

  async get(key: string): Promise<V | undefined> {
    return this.#values.get(key);
  }

  async set(key: string, value: V): Promise<void> {
    this.#values.set(key, value);
  }

  async delete(key: string): Promise<void> {
    this.#values.delete(key);
  }
}

export class Locks {
  readonly #tails = new Map<string, Promise<unknown>>();

  holding<T>(key: string, work: () => Promise<T>): Promise<T> {
    const done = (this.#tails.get(key) ?? Promise.resolve()).then(work);
    this.#tails.set(
      key,
      done.catch(() => {}),
    );
    return done;
  }
}

/** Locks that a buggy system forgets to take. */
export function locksUnless(buggy: boolean): Pick<Locks, "holding"> {
  return buggy ? { holding: (_, work) => work() } : new Locks();
}
