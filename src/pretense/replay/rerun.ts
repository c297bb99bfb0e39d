// Runs a trace again. Its steps may no longer fit the state, so each is mended or left out.
import { NOTHING, type Domain } from "../domains/domain.js";
import { passed, type TransitionRule } from "../model/rule.js";
import { roundsOf } from "../overlap/timing.js";
import { Stream } from "../random.js";
import { Opaque } from "../values/codec.js";
import { partsOf } from "../values/data.js";
import { show } from "../values/show.js";
import { runSequence } from "../sequence/run-sequence.js";
import type { PerformedStep, Sequence, FuzzTarget } from "../sequence/sequence.js";
import { resolve, type TraceStep } from "./trace.js";
import { bind, choose } from "../search/arguments.js";

/**
 * What to do about a step whose arguments its transition refuses.
 * - `values`: keep them, under another transition of the operation; else leave the step out.
 * - `repair`: put the nearest member in the place of each.
 * - `roles`: as `repair`, and move a number with the bound that it lay near, refused or not.
 */
export type Mending = "values" | "repair" | "roles";

/** In a plan, stands for an argument to be drawn anew, or for any step at all. */
export const REDRAW = Symbol("redraw");

export interface RerunPlan {
  seed: number;
  steps: readonly (TraceStep | typeof REDRAW)[];
}

/** What the shrinker needs to know of an argument, taken while the state is as the step found it. */
export interface ArgumentAlternatives {
  rank: number;
  smaller(): Iterable<unknown>;
  larger(): Iterable<unknown>;
}

export interface Replayed {
  sequence: Sequence;
  leeway: ArgumentAlternatives[][];
  /** Whether some step was mended or left out. */
  mended: boolean;
  /** Whether the model still provides for the steps as they were written. */
  fits: boolean;
}

const KEPT_CANDIDATES = 48;

export async function rerun(
  target: FuzzTarget,
  label: string,
  plan: RerunPlan,
  mending: Mending,
  random = new Stream(0),
): Promise<Replayed> {
  const { rules } = target.definition;
  const results = new Map<number, PerformedStep>();
  const leeway: ArgumentAlternatives[][] = [];
  let mended = false;

  const rebind = (step: TraceStep, state: object): PerformedStep | undefined => {
    const values = step.args.map((value) => resolve(value, results));
    const asGiven = (rule: TransitionRule, mend: boolean): PerformedStep | undefined =>
      rule.allows(state)
        ? bind(rule, state, (domain, at) => {
            if (values[at] === REDRAW) return domain.draw(random);
            const from = mending === "roles" && step.domains?.[at];
            const value = from ? domain.carry(values[at], from) : identify(values[at], domain);
            if (value !== NOTHING && domain.contains(value)) return value;
            mended = true;
            return mend ? domain.nearest(value) : NOTHING;
          })
        : undefined;
    const own = asGiven(step.rule, mending !== "values");
    if (own) return own;
    mended = true;
    if (mending !== "values" || step.rule.operation === undefined) return undefined;
    const siblings = rules.filter(
      (rule) => rule.operation === step.rule.operation && rule.arity === values.length,
    );
    return siblings.reduce<PerformedStep | undefined>(
      (found, rule) => found ?? asGiven(rule, false),
      undefined,
    );
  };

  const bound = (step: TraceStep | typeof REDRAW, state: object): PerformedStep[] => {
    const made =
      step === REDRAW
        ? choose(
            rules,
            rules.map(() => 1),
            state,
            random,
          )
        : rebind(step, state);
    if (!made) return [];
    leeway.push(made.rule.guarded("args", () => leewayOf(made)));
    if (step !== REDRAW) results.set(step.id, made);
    if (step !== REDRAW && step.timing) made.timing = step.timing;
    return [made];
  };

  let fits = true;
  const drive = async (running: Sequence): Promise<void> => {
    const { history } = running;
    for (const planned of roundsOf(plan.steps)) {
      const round = planned.flatMap((step) => bound(step, running.state));
      // After lanes, a system that has been fixed may rightly be in another state than the steps were made for.
      if (mended && !history?.hasLanes) fits = false;
      if (round.length === 0) continue;
      const pending = history ? history.perform(round) : running.perform(round[0]!);
      if (pending) await pending;
      if (running.failure || history?.isOver) return;
    }
  };
  const overlaps =
    target.settings.concurrency > 1 || plan.steps.some((step) => step !== REDRAW && step.timing);
  return { sequence: await runSequence(target, label, plan.seed, drive, overlaps), leeway, mended, fits };
}

function leewayOf({ rule, args, domains }: PerformedStep): ArgumentAlternatives[] {
  const given = passed(args).length;
  return domains.map((domain, at) => {
    const rank = domain.rank(args[at]);
    const smaller = (): Iterable<unknown> => (at > given ? [] : domain.smaller(args[at]));
    const larger = (): Iterable<unknown> => domain.larger(args[at]);
    if (!rule.dependsOnState(at)) return { rank, smaller, larger };
    const [lower, higher] = [firstOf(smaller()), firstOf(larger())];
    return { rank, smaller: () => lower, larger: () => higher };
  });
}

function firstOf(candidates: Iterable<unknown>): unknown[] {
  const kept: unknown[] = [];
  for (const candidate of candidates) if (kept.push(candidate) === KEPT_CANDIDATES) break;
  return kept;
}

/** A stored replay has only the looks of a function or an instance: find the member that looks so. */
function identify(value: unknown, domain: Domain<unknown>): unknown {
  if (typeof value !== "object" || ![...partsOf([value])].some(([, part]) => part instanceof Opaque))
    return value;
  const [looks, random] = [show(value), new Stream(0)];
  for (let tries = 0; tries < 200; tries++) {
    const member = domain.draw(random);
    if (show(member) === looks) return member;
  }
  return NOTHING;
}
