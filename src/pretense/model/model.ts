// The builder: state, transitions and invariants. Each call gives a new model, so one can extend another.
import { ModelError, mistakeIn, refuseUnknownKeys } from "../errors.js";
import { isThenable } from "../values/data.js";
import { show } from "../values/show.js";
import { TransitionRule } from "./rule.js";
import type {
  ArgumentsOf,
  MethodName,
  ModelArguments,
  ResultOf,
  Seeding,
  Transition,
  Untyped,
  HoldsOrNot,
} from "./types.js";

export interface Invariant {
  name: string;
  holds(state: object, system?: unknown, collaborators?: unknown): unknown;
}

export interface Observer {
  name: string;
  read(state: object, system: unknown): unknown;
}

/** A model with its types erased, as the engine sees it. */
export interface ModelDefinition {
  name: string | undefined;
  async: true | readonly string[];
  createState: () => object;
  rules: readonly TransitionRule[];
  invariants: readonly Invariant[];
  observers: readonly Observer[];
}

export function model<System = Untyped, Collaborators = unknown>(
  ...[options]: ModelArguments<System>
): Model<System, object, Collaborators> {
  refuseUnknownKeys("model", options ?? {}, ["name", "async"]);
  const { name, async } = (options ?? {}) as Partial<ModelDefinition>;
  return new Model({
    name,
    async: async || [],
    createState: () => ({}),
    rules: [],
    invariants: [],
    observers: [],
  });
}

export class Model<System, State, Collaborators = unknown> {
  readonly #definition: ModelDefinition;

  /** @internal */
  constructor(definition: ModelDefinition) {
    this.#definition = definition;
  }

  /** @internal */
  static definitionOf(candidate: unknown): ModelDefinition {
    if (candidate instanceof Model) return candidate.#definition;
    throw new ModelError(`expected a model, as made by model(), not ${show(candidate)}`);
  }

  /** `create` is called anew for each sequence and each fake. */
  state<S extends object>(create: () => S): Model<System, S, Collaborators> {
    const { rules, invariants, observers } = this.#definition;
    if (rules.length + invariants.length + observers.length > 0) {
      throw new ModelError("state() must come before the transitions, invariants and observations");
    }
    let previous: S | undefined;
    const createState = (): object => {
      let state: S;
      try {
        state = create();
      } catch (error) {
        throw mistakeIn("state()", error);
      }
      if (typeof state !== "object" || state === null || isThenable(state) || state === previous) {
        throw new ModelError(
          `state() must make a new object each time it is called, but gave ${show(state)}`,
        );
      }
      return (previous = state);
    };
    return new Model({ ...this.#definition, createState });
  }

  /** A transition that calls one of the system's operations. Several may target the same one. */
  on<K extends MethodName<System>>(
    operation: K,
    transition: NoInfer<
      Transition<System, State, Collaborators, ArgumentsOf<System[K]>, ResultOf<System[K]>>
    >,
  ): Model<System, State, Collaborators> {
    const siblings = this.#definition.rules.filter((rule) => rule.operation === operation).length;
    const name = transition?.name ?? (siblings === 0 ? operation : `${operation}#${siblings + 1}`);
    return this.#with(new TransitionRule(name, operation, this.#definition.rules.length, transition));
  }

  /** A transition that calls nothing and only seeds the state, which collaborating fakes may share. */
  given<A extends unknown[] = []>(
    name: string,
    seeding: Seeding<State, A>,
  ): Model<System, State, Collaborators> {
    return this.#with(new TransitionRule(name, undefined, this.#definition.rules.length, seeding));
  }

  /** Must hold at the start and after every step. */
  invariant(
    name: string,
    holds: (state: State, system: System, collaborators: Collaborators) => HoldsOrNot,
  ): Model<System, State, Collaborators> {
    if (typeof name !== "string" || typeof holds !== "function") {
      throw new ModelError("invariant needs a name and a function");
    }
    const invariants = [...this.#definition.invariants, { name, holds } as Invariant];
    return new Model({ ...this.#definition, invariants });
  }

  /** Tells the search what counts as progress: it goes back to the values that it has seldom seen. */
  observe(
    name: string,
    read: (state: State, system: System) => unknown,
  ): Model<System, State, Collaborators> {
    if (typeof name !== "string" || typeof read !== "function") {
      throw new ModelError("observe needs a name and a function");
    }
    const observers = [...this.#definition.observers, { name, read } as Observer];
    return new Model({ ...this.#definition, observers });
  }

  #with(rule: TransitionRule): Model<System, State, Collaborators> {
    if (this.#definition.rules.some(({ name }) => name === rule.name)) {
      throw new ModelError(`two transitions are named "${rule.name}"`);
    }
    return new Model({ ...this.#definition, rules: [...this.#definition.rules, rule] });
  }
}
