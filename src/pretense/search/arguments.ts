// Picks a transition and gives it arguments, in sight of the state.
import { NOTHING, NotBound, type Domain } from "../domains/domain.js";
import { mistakeIn } from "../errors.js";
import type { TransitionRule } from "../model/rule.js";
import type { Stream } from "../random.js";
import type { PerformedStep } from "../sequence/sequence.js";

/** A stream to draw the arguments from, or a function that gives each. */
type Source = Stream | ((domain: Domain<unknown>, at: number) => unknown);

const BINDING_TRIES = 4;
const ECHO_DRAWS = 6;

/** Any transition that can run now, with drawn arguments. The first of them leans towards that of `echo`. */
export function choose(
  rules: readonly TransitionRule[],
  weights: readonly number[],
  state: object,
  random: Stream,
  echo?: PerformedStep,
): PerformedStep | undefined {
  let left: number[] | undefined;
  for (let at; (at = random.weighted(left ?? weights)) >= 0; (left ??= weights.slice())[at] = 0) {
    const step = echo
      ? drawEchoing(rules[at]!, state, random, echo)
      : drawArguments(rules[at]!, state, random);
    if (step) return step;
  }
  return undefined;
}

/** The same transition, with some of the same arguments: doing a thing twice is a classic way to break it. */
export function again(
  { rule, args }: PerformedStep,
  state: object,
  random: Stream,
): PerformedStep | undefined {
  if (!rule.changesState || !rule.allows(state)) return undefined;
  return bind(rule, state, (domain, at) =>
    random.chance(0.5) && domain.contains(args[at]) ? args[at] : domain.draw(random),
  );
}

function drawEchoing(
  rule: TransitionRule,
  state: object,
  random: Stream,
  echo: PerformedStep,
): PerformedStep | undefined {
  if (!rule.allows(state)) return undefined;
  const [subject] = echo.args;
  const echoing = (domain: Domain<unknown>, at: number): unknown => {
    if (at > 0 || !domain.contains(subject)) return domain.draw(random);
    if (rule === echo.rule) return subject;
    // Another transition may accept the value and yet be meant never to draw it.
    let value = domain.draw(random);
    for (let draws = 1; draws < ECHO_DRAWS && value !== subject; draws++) value = domain.draw(random);
    return value;
  };
  return bind(rule, state, echoing) ?? bind(rule, state, random, BINDING_TRIES);
}

export function drawArguments(
  rule: TransitionRule,
  state: object,
  random: Stream,
): PerformedStep | undefined {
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
