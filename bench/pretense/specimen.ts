// What each benchmark system provides: the code with and without its bug, and a test of it for each engine.
import assert from "node:assert/strict";
import fc from "fast-check";
import type { Model, Witness } from "../../src/pretense/index.js";

export type Scenario = Parameters<Witness["scenario"]>[0];

export interface Specimen<System extends object = object, State = object, Shadow extends object = object> {
  name: string;
  bug: string;
  create(buggy: boolean): System;
  /** The smallest counterexample, for each operation at which the bug can show. */
  minimal: Scenario[];
  model: Model<System, State>;
  /** The state that fast-check's commands keep. */
  shadow(): Shadow;
  commands: fc.Arbitrary<fc.Command<Shadow, System>>[];
}

export function specimen<System extends object, State, Shadow extends object>(
  parts: Specimen<System, State, Shadow>,
): Specimen {
  return parts as unknown as Specimen;
}

/** How many commands have really run, which leaves out those whose `check` was false. */
export const executed = { steps: 0 };

/** Makes fast-check commands from the arbitraries of their arguments. */
export function commandsFor<Shadow extends object, System>() {
  return <A extends unknown[]>(
    args: [...{ [I in keyof A]: fc.Arbitrary<A[I]> }],
    check: (shadow: Shadow, first: A[0]) => boolean,
    run: (shadow: Shadow, system: System, ...args: A) => void,
  ): fc.Arbitrary<fc.Command<Shadow, System>> =>
    fc.tuple<A>(...args).map((values) => ({
      check: (shadow) => check(shadow, values[0]),
      run(shadow, system): void {
        executed.steps++;
        run(shadow, system, ...values);
      },
    }));
}

export const always = (): boolean => true;

/** A command cannot see the state when it is generated, so it carries an index and picks when it runs. */
export const index = fc.nat(15);

export function pick<T>(items: Iterable<T>, at: number): T {
  const all = [...items];
  return all[at % all.length]!;
}

export function expectError(call: () => unknown, errorClass: new () => Error): void {
  try {
    call();
  } catch (error) {
    if (error instanceof errorClass) return;
    throw error;
  }
  assert.fail("did not throw");
}
