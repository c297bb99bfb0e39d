// Generates a sequence as it runs it, so that each step is chosen in sight of the state.
import { NOTHING, NotBound, type Domain } from "../domains/domain.js";
import { mistakeIn } from "../errors.js";
import type { TransitionRule } from "../model/rule.js";
import { deriveSeed, Stream } from "../random.js";
import { runSequence } from "../sequence/run-sequence.js";
import type { PerformedStep, Sequence, FuzzTarget } from "../sequence/sequence.js";

/** A stream to draw the arguments from, or a function that gives each. */
type Source = Stream | ((domain: Domain<unknown>, at: number) => unknown);

const BINDING_TRIES = 4;
const LEANINGS = [0.15, 1, 1, 3];
const STICKINESS = [0, 0.15, 0.15, 0.25];

/** `counts` says how often each transition has run, by its position in the model, and is kept up to date. */
export function walk(target: FuzzTarget, run: number, counts: number[]): Promise<Sequence> {
  const { rules } = target.definition;
  const random = new Stream(deriveSeed(target.settings.seed, run));
  // Some sequences have habits of their own: a queue only fills up when little is taken out of it.
  const leans = random.chance(0.15);
  const weights = rules.map(({ weight }) => weight * (leans ? random.pick(LEANINGS) : 1));
  const stickiness = random.pick(STICKINESS);
  // A transition that never ran fails the run, which must not be down to luck.
  let idle = run === 0 ? [] : rules.filter((_, at) => counts[at] === 0);

  const next = ({ state, steps }: Sequence): PerformedStep | undefined => {
    for (const rule of idle) {
      const step = drawArguments(rule, state, random);
      if (step) return ((idle = idle.filter((other) => other !== rule)), step);
    }
    const repeats = stickiness > 0 && steps.length > 0 && random.chance(stickiness);
    return (
      (repeats && again(steps[steps.length - 1]!, state, random)) || choose(rules, weights, state, random)
    );
  };
  const drive = (sequence: Sequence): Promise<void> | void => {
    while (sequence.steps.length < target.settings.steps && !sequence.failure) {
      const step = next(sequence);
      if (!step) return;
      counts[step.rule.position]!++;
      const pending = sequence.perform(step);
      if (pending) return pending.then(() => drive(sequence));
    }
  };
  return runSequence(target, `run ${run + 1}`, random.integer(0, 2 ** 31), drive);
}

/** Any transition that can run now, with drawn arguments. */
export function choose(
  rules: readonly TransitionRule[],
  weights: readonly number[],
  state: object,
  random: Stream,
): PerformedStep | undefined {
  let left: number[] | undefined;
  for (let at; (at = random.weighted(left ?? weights)) >= 0; (left ??= weights.slice())[at] = 0) {
    const step = drawArguments(rules[at]!, state, random);
    if (step) return step;
  }
  return undefined;
}

/** The same transition, with some of the same arguments: doing a thing twice is a classic way to break it. */
function again({ rule, args }: PerformedStep, state: object, random: Stream): PerformedStep | undefined {
  if (!rule.changesState || !rule.allows(state)) return undefined;
  return bind(rule, state, (domain, at) =>
    random.chance(0.5) && domain.contains(args[at]) ? args[at] : domain.draw(random),
  );
}

function drawArguments(rule: TransitionRule, state: object, random: Stream): PerformedStep | undefined {
  return rule.allows(state) ? bind(rule, state, random, BINDING_TRIES) : undefined;
}

/** Nothing when the source has no member for some argument. */
export function bind(
  rule: TransitionRule,
  state: object,
  source: Source,
  tries = 1,
): PerformedStep | undefined {
  /* oxlint-disable unicorn/no-new-array -- exact sizes, in the hottest loop */
  const args = new Array<unknown>(rule.arity);
  const domains = rule.fixedDomains ?? new Array<Domain<unknown>>(rule.arity);
  let value: unknown;
  for (let at = 0; at < rule.arity; at++) {
    const domain = rule.fixedDomains ? domains[at]! : (domains[at] = rule.domainOf(at, state, args));
    try {
      // No call can omit one argument and pass the next.
      if (typeof value === "symbol" && value === NotBound)
        value = domain.contains(NotBound) ? NotBound : NOTHING;
      else value = typeof source === "function" ? source(domain, at) : domain.draw(source);
    } catch (error) {
      throw mistakeIn(rule.where("args"), error);
    }
    // Other earlier arguments may leave this one something to draw.
    if (typeof value === "symbol" && value === NOTHING)
      return at > 0 && tries > 1 ? bind(rule, state, source, tries - 1) : undefined;
    args[at] = value;
  }
  return { rule, args, domains, madeUp: NONE, expected: undefined, outcome: undefined };
}

const NONE = Object.freeze([]);
