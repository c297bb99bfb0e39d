// A system whose bug lies deep, written once as a pure machine from which each engine's test is made.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, model, oneOf, type Model } from "../../../src/pretense/index.js";
import type { Untyped } from "../../../src/pretense/model/types.js";
import { executed, type Specimen } from "../specimen.js";

export interface Operation<State> {
  /** Its one argument, if it has one: a list of values, or the largest whole number. */
  takes?: readonly unknown[] | number;
  requires?(state: State): boolean;
  /** Changes the state, and gives the result. */
  run(state: State, argument: Untyped, buggy: boolean): unknown;
}

export interface Machine<State extends object> {
  name: string;
  bug: string;
  start(): State;
  operations: Record<string, Operation<State>>;
}

export function deepSpecimen<State extends object>({
  name,
  bug,
  start,
  operations,
}: Machine<State>): Specimen {
  const entries = Object.entries(operations);
  const create = (buggy: boolean): object => {
    const state = start();
    return Object.fromEntries(
      entries.map(([method, { run }]) => [method, (argument: unknown) => run(state, argument, buggy)]),
    );
  };
  const built = entries.reduce<Model<Untyped, State>>(
    (soFar, [method, { takes, requires = (): boolean => true, run }]) =>
      soFar.on(method, {
        requires,
        args:
          takes === undefined
            ? []
            : [typeof takes === "number" ? int({ min: 0, max: takes }) : oneOf(...takes)],
        returns: (state: State, [argument]: unknown[]) => run(structuredClone(state), argument, false),
        update: (state: State, [argument]: unknown[]) => run(state, argument, false),
      }),
    model({ name }).state(start),
  );
  const commands = entries.map(([method, { takes = [undefined], requires, run }]) =>
    (typeof takes === "number" ? fc.nat(takes) : fc.constantFrom(...takes)).map((argument) => ({
      check: (shadow: object): boolean => requires?.(shadow as State) ?? true,
      run(shadow: object, system: Untyped): void {
        executed.steps++;
        assert.deepEqual(system[method](argument), run(shadow as State, argument, false));
      },
    })),
  );
  return { name, bug, create, minimal: [], model: built as Specimen["model"], shadow: start, commands };
}
