// One way to look at a sequence, such as one field of the state, with each value that it has had and how it got there.
import type { PerformedStep } from "../sequence/sequence.js";

/** A sequence that has run. */
export interface Trail {
  steps: readonly PerformedStep[];
  madeUp: readonly unknown[];
}

/** One value of a view. */
export interface Spot {
  /** How often it was entered or aimed at. The rarest are the edge of what is known. */
  visits: number;
  /** The spot before it on the shortest known way, and how many moves that way has. */
  from: Spot | undefined;
  moves: number;
  /** The sequence in which that move was made, and how many of its steps had then run. */
  trail: Trail;
  length: number;
  latestTrail: Trail;
  /** Fingerprints of the calls that were tried from here. */
  tried: Set<number> | undefined;
}

const MOST_SPOTS = 500;

export class View {
  readonly weight: number;
  readonly spots: Spot[] = [];
  /** Absent where the value is new and there is no room for more. */
  current: Spot | undefined;
  /** Whether some sequence came back to a value, which a counter never does. */
  returns = false;
  /** How many pursuits in a row have found no new value. */
  letDowns = 0;
  readonly #byValue = new Map<number, Spot>();
  #value = 0;
  #trail: Trail | undefined;

  constructor(weight: number) {
    this.weight = weight;
  }

  see(value: number, trail: Trail): void {
    const goesOn = trail === this.#trail;
    if (goesOn && value === this.#value) return;
    const from = goesOn ? this.current : undefined;
    const { length } = trail.steps;
    // A view that starts in the middle of a sequence knows no shorter way than the whole of it.
    const moves = from ? from.moves + 1 : length;
    this.#value = value;
    this.#trail = trail;
    let spot = this.#byValue.get(value);
    if (spot) {
      spot.visits++;
      this.returns ||= spot.latestTrail === trail;
      spot.latestTrail = trail;
      if (moves < spot.moves || (moves === spot.moves && length < spot.length))
        Object.assign(spot, { from, moves, trail, length });
    } else if (this.spots.length < MOST_SPOTS) {
      spot = { visits: 1, from, moves, trail, length, latestTrail: trail, tried: undefined };
      this.#byValue.set(value, spot);
      this.spots.push(spot);
      this.letDowns = 0;
    }
    this.current = spot;
  }
}
