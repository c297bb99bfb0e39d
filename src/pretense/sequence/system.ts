// Makes and tears down the real system, a fresh one for each sequence.
import { ModelError, mistakeIn } from "../errors.js";
import { scheduledBy } from "../overlap/scheduled.js";
import type { Scheduler } from "../overlap/scheduler.js";
import { show } from "../values/show.js";
import type { FuzzOptions } from "../fuzz/options.js";

export interface SequenceContext<State> {
  /** The model's state in this sequence, for fakes that stand in for the system's collaborators. */
  readonly state: State;
  /** For whatever is random in the set-up, such as faults. It is stored with a replay. */
  readonly seed: number;
  /** With `concurrency`, wraps a collaborator so that the seed decides when each of its async calls starts and settles. */
  readonly scheduled: <T extends object>(collaborator: T) => T;
}

export class Context implements SequenceContext<object> {
  readonly seed: number;
  readonly scheduled: <T extends object>(collaborator: T) => T;
  /** Whether the set-up took the state, so that the system may be changing it through fakes. */
  sharesState = false;
  readonly #state: object;

  constructor(state: object, seed: number, scheduler: Scheduler | undefined) {
    this.#state = state;
    this.seed = seed;
    this.scheduled = (collaborator) => scheduledBy(scheduler, collaborator);
  }

  get state(): object {
    this.sharesState = true;
    return this.#state;
  }
}

export type CreateSystem<System, State, Collaborators> = (
  context: SequenceContext<State>,
) => unknown extends Collaborators
  ? System | WiredSystem<System, unknown> | PromiseLike<System | WiredSystem<System, unknown>>
  : WiredSystem<System, Collaborators> | PromiseLike<WiredSystem<System, Collaborators>>;

export class WiredSystem<out System, out Collaborators> {
  readonly system: System;
  readonly #collaborators: Collaborators;

  constructor(system: System, collaborators: Collaborators) {
    this.system = system;
    this.#collaborators = collaborators;
  }

  get collaborators(): Collaborators {
    return this.#collaborators;
  }
}

/** Lets `ensures`, invariants and `teardown` see what the system was wired to. */
export function withCollaborators<System, Collaborators extends object>(
  system: System,
  collaborators: Collaborators,
): WiredSystem<System, Collaborators> {
  return new WiredSystem(system, collaborators);
}

export type AnyWiredSystem = WiredSystem<Record<PropertyKey, unknown>, unknown>;

export async function setUp(
  create: (context: SequenceContext<object>) => unknown,
  context: SequenceContext<object>,
): Promise<AnyWiredSystem> {
  let made: unknown;
  try {
    made = await create(context);
  } catch (error) {
    throw mistakeIn("creating the system", error);
  }
  const wired = made instanceof WiredSystem ? made : new WiredSystem(made, {});
  if (Object(wired.system) !== wired.system)
    throw new ModelError(`creating the system gave ${show(wired.system)}, not an object`);
  return wired as AnyWiredSystem;
}

export async function tearDown(
  { system, collaborators }: AnyWiredSystem,
  teardown: FuzzOptions["teardown"],
): Promise<void> {
  try {
    if (teardown) await teardown(system, collaborators);
    else
      await ((system[Symbol.asyncDispose] ?? system[Symbol.dispose]) as (() => unknown) | undefined)?.call(
        system,
      );
  } catch (error) {
    throw mistakeIn("teardown", error);
  }
}
