// Draws calls to overlap, and calls to follow them. Races need calls about the same thing, so these tend to be.
import type { TransitionRule } from "../model/rule.js";
import type { Stream } from "../random.js";
import { bind, choose } from "../search/arguments.js";
import type { PerformedStep } from "../sequence/sequence.js";
import type { LaneCall } from "./scheduler.js";

/** The orders to judge grow as the factorial of this, where the lanes allow it. */
const USUAL_MOST_CALLS = 6;

/** All are drawn from the state before the round. Fewer than two mean that nothing can overlap now. */
export function drawRound(
  rules: readonly TransitionRule[],
  state: object,
  { lanes, room }: { lanes: number; room: number },
  random: Stream,
): PerformedStep[] {
  const weights = rules.map(({ operation, weight }) => (operation === undefined ? 0 : weight));
  const used = Math.min(room, random.chance(0.4) ? 2 : random.integer(2, lanes));
  const size = Math.min(room, Math.max(used, USUAL_MOST_CALLS), used + random.pick([0, 0, 0, 1, 1, 2, 4]));
  const round: PerformedStep[] = [];
  while (round.length < size) {
    const other = round.length > 0 ? random.pick(round) : undefined;
    const step =
      (other && random.chance(0.25) && rival(other, state, random)) ||
      choose(rules, weights, state, random, other?.args.length && random.chance(0.7) ? other : undefined);
    if (!step) break;
    const lane = round.length < used ? round.length + 1 : random.integer(1, used);
    round.push({ ...step, timing: { round: 0, lane, turns: [] } });
  }
  return round;
}

/** A look at what a round has left behind: by preference a transition that changes nothing. */
export function drawLook(
  rules: readonly TransitionRule[],
  state: object,
  round: readonly PerformedStep[],
  random: Stream,
): PerformedStep | undefined {
  const weights = rules.map(({ changesState, weight }) => (changesState ? weight / 4 : weight));
  const about = random.pick(round);
  return choose(
    rules,
    weights,
    state,
    random,
    about.args.length > 0 && random.chance(0.8) ? about : undefined,
  );
}

/** Most things happen soon. Some are held back while much else goes by, which is what opens a race. */
export function turnsByChance(random: Stream, startsAtOnce: boolean): LaneCall["due"] {
  const stalls = random.pick([0.05, 0.2, 0.35]);
  return (nth, now) => {
    if (nth === 0 && startsAtOnce) return 0;
    return now + 1 + (random.chance(stalls) ? random.integer(3, 20) : 3 * random.fraction());
  };
}

/** The same transition again, with its arguments as they were or the other way round. */
function rival({ rule, args }: PerformedStep, state: object, random: Stream): PerformedStep | undefined {
  const swaps = args.length > 1 && typeof args[0] === typeof args[1] && random.chance(0.5);
  return bind(rule, state, (domain, at) => {
    if (!swaps) return random.chance(0.7) && domain.contains(args[at]) ? args[at] : domain.draw(random);
    // Drawn for, since a domain may accept what it is meant never to draw.
    let value = domain.draw(random);
    for (let draws = 0; at < 2 && draws < 8 && value !== args[1 - at]; draws++) value = domain.draw(random);
    return value;
  });
}
