// Checks the invariants of a run that no order explains, where the model's state is therefore not known.
import { ModelError } from "../errors.js";
import type { Invariant, ModelDefinition } from "../model/model.js";
import type { SequenceFailure } from "../sequence/judge.js";
import type { Objection } from "../sequence/objections.js";
import type { PerformedStep, Sequence } from "../sequence/sequence.js";
import { type Interval, Orders } from "./orders.js";

// === CONTRACTS ===
// id: broken_invariant_needs_no_order
//   given: overlapping calls that the model cannot put in order, after which the system breaks an invariant
//   then: that is a counterexample, and not an inconclusive run
//   class: evidence
// === END CONTRACTS ===

/** What a call that no transition accepts may have done: nothing, or what it was drawn for, unless it threw. */
const GUESSES = [(): boolean => false, ({ outcome }: PerformedStep): boolean => outcome?.kind !== "threw"];

/** The first invariant that the system breaks, whatever state the calls have left the model in. */
export async function brokenInEveryOrder(
  definition: ModelDefinition,
  sequence: Sequence,
  intervals: readonly (Interval | undefined)[],
): Promise<SequenceFailure | undefined> {
  for (const invariant of definition.invariants) {
    const objection = await objectionWithoutState(invariant, sequence);
    const searches = GUESSES.map((guess) => new Orders(definition, sequence.steps, intervals, guess));
    const found =
      objection === "needs-state" ? await objectionInEveryState(invariant, sequence, searches) : objection;
    if (found) return { kind: "invariant", name: invariant.name, ...found };
  }
  return undefined;
}

/** An invariant that decides without touching the state would decide the same in any order. */
async function objectionWithoutState(
  invariant: Invariant,
  sequence: Sequence,
): Promise<Objection | "needs-state"> {
  let wasTouched = false;
  const refuse = (): never => {
    wasTouched = true;
    throw new ModelError("the state is not known");
  };
  // Every operation on a proxy first looks up its trap in the handler, so this notices all of them.
  const unknownState = new Proxy({}, new Proxy({}, { get: refuse }));
  try {
    const objection = await sequence.objectionOf(invariant, unknownState);
    return wasTouched ? "needs-state" : objection;
  } catch (error) {
    if (wasTouched) return "needs-state";
    throw error;
  }
}

/** Undefined if the invariant holds after some order, or if not every order could be tried. */
async function objectionInEveryState(
  invariant: Invariant,
  sequence: Sequence,
  searches: Orders[],
): Promise<Objection> {
  let objection: Objection;
  try {
    for (const orders of searches) {
      for (let found = orders.complete(); found; found = orders.replace()) {
        objection = await sequence.objectionOf(invariant, orders.state);
        if (!objection) return undefined;
      }
      if (orders.hasGap) return undefined;
    }
  } catch (error) {
    // A guess can lead to a state that the model's callbacks were never written for.
    if (error instanceof ModelError) return undefined;
    throw error;
  }
  return objection;
}
