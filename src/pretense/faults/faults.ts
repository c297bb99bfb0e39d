// Seeded faults around a collaborator, fake or real.
import { ModelError, refuseUnknownKeys } from "../errors.js";
import type { AsyncMethodName, MethodName } from "../model/types.js";
import { originals, schedulers } from "../overlap/scheduled.js";
import { deriveSeed } from "../random.js";
import { isThenable } from "../values/data.js";
import { intercept, isAsyncFunction } from "./intercept.js";

export type FaultRule<Target> = {
  method: MethodName<Target>;
  /** The default is the method and the fault, as in "charge lost-ack". */
  name?: string;
  /** The chance for each call. The default is 1. */
  probability?: number;
  /** Only these calls of the method, counted from 1. */
  calls?: readonly number[];
} & ({ fault: "fail-before" | "lost-ack"; error?: () => Error } | { fault: "delay"; ms: number });

export interface FaultPlan<Target> {
  seed: number;
  rules: readonly FaultRule<Target>[];
  /** How many of the rules the seed selects. The default is all. */
  select?: number;
  /** Methods that return a promise without being `async` functions, so that their faults are rejections. */
  async?: true | readonly AsyncMethodName<Target>[];
}

export interface FaultReport {
  seed: number;
  selected: string[];
  /** The selected rules that took effect. A test that relies on another has shown nothing. */
  triggered: string[];
  /** Each fault that took effect, in order; `call` counts that method's calls from 1. */
  events: { rule: string; method: string; call: number }[];
}

/** What a fault throws, unless its rule has an `error` of its own. */
export class InjectedFault extends Error {
  override name = "InjectedFault";
}

type NamedFaultRule = FaultRule<Record<string, () => unknown>> & { name: string };

const FAULTS = ["fail-before", "lost-ack", "delay"];
const reports = new WeakMap<object, () => FaultReport>();

export function withFaults<Target extends object>(target: Target, plan: NoInfer<FaultPlan<Target>>): Target {
  const { seed } = plan;
  const rules = selectRules(target, plan as FaultPlan<unknown>);
  const callCounts = new Map<string, number>();
  const promised = new Set<string>(plan.async === true ? rules.map(({ method }) => method) : plan.async);
  const scheduler = schedulers.get(target);
  const events: FaultReport["events"] = [];

  const wrapped = intercept(target, (method, _args, proceed, original) => {
    const call = (callCounts.get(method) ?? 0) + 1;
    callCounts.set(method, call);
    const due = rules.filter((rule) => rule.method === method && isDue(rule, seed, call));
    const trigger = (rule: NamedFaultRule): void => void events.push({ rule: rule.name, method, call });
    const strike = (rule: NamedFaultRule & { error?: () => Error }): never => {
      trigger(rule);
      throw rule.error?.() ?? new InjectedFault(`${rule.fault} on call ${call} of ${method} (seed ${seed})`);
    };
    const attempt = (): unknown => {
      const [refusal, loss] = ["fail-before", "lost-ack"].map((kind) =>
        due.find(({ fault }) => fault === kind),
      );
      if (refusal) strike(refusal);
      const result = proceed();
      if (!isThenable(result)) return loss ? strike(loss) : result;
      promised.add(method);
      // A call that fails by itself has no acknowledgement to lose.
      return loss ? Promise.resolve(result).then(() => strike(loss)) : result;
    };
    const ms = due.reduce((sum, rule) => (rule.fault === "delay" ? (trigger(rule), sum + rule.ms) : sum), 0);
    if (due.length > 0 && (promised.has(method) || isAsyncFunction(original))) {
      if (ms === 0) return (async () => attempt())();
      const pause = new Promise((wake) => setTimeout(wake, ms));
      // A scheduler waits the delay out, so that the clock decides no order.
      return (scheduler?.awaits(pause) ?? pause).then(attempt);
    }
    if (ms > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    return attempt();
  });

  if (scheduler) schedulers.set(wrapped, scheduler);
  const selected = rules.map(({ name }) => name);
  const triggered = (): string[] => selected.filter((name) => events.some(({ rule }) => rule === name));
  reports.set(wrapped, () => ({
    seed,
    selected: [...selected],
    triggered: triggered(),
    events: [...events],
  }));
  return wrapped;
}

export function faultReport(wrapped: object): FaultReport {
  const report = reports.get(originals.get(wrapped) ?? wrapped);
  if (!report) throw new ModelError("faultReport needs an object that withFaults() returned");
  return report();
}

/** A hash of its own for each rule and call, so that no other call can shift the decision. */
function isDue({ name, calls, probability = 1 }: NamedFaultRule, seed: number, call: number): boolean {
  return (calls?.includes(call) ?? true) && deriveSeed(seed, "call", name, call) / 2 ** 32 < probability;
}

function selectRules(target: object, plan: FaultPlan<unknown>): NamedFaultRule[] {
  refuseUnknownKeys("withFaults", plan, ["seed", "rules", "select", "async"]);
  const { seed, select = plan.rules.length } = plan;
  if (!Number.isSafeInteger(seed)) throw new ModelError("withFaults needs a whole number as seed");
  if (!Number.isSafeInteger(select) || select < 0)
    throw new ModelError("select must be a whole number from 0");
  const rules = (plan.rules as readonly NamedFaultRule[]).map((rule) => ({
    ...rule,
    name: rule.name ?? `${rule.method} ${rule.fault}`,
  }));
  for (const rule of rules) {
    refuseUnknownKeys(`fault rule "${rule.name}"`, rule, [
      "method",
      "name",
      "probability",
      "calls",
      "fault",
      "error",
      "ms",
    ]);
    const problem = problemOf(rule, rules, target);
    if (problem) throw new ModelError(`fault rule "${rule.name}" ${problem}`);
  }
  const lot = ({ name }: NamedFaultRule): number => deriveSeed(seed, "select", name);
  const chosen = rules.toSorted((a, b) => lot(a) - lot(b)).slice(0, select);
  return rules.filter((rule) => chosen.includes(rule));
}

function problemOf(
  rule: NamedFaultRule,
  rules: readonly NamedFaultRule[],
  target: object,
): string | undefined {
  const { probability = 1, calls = [] } = rule;
  if (typeof Reflect.get(target, rule.method) !== "function")
    return `names "${rule.method}", which is not a method of the target`;
  if (!FAULTS.includes(rule.fault)) return `needs one of ${FAULTS.join(", ")} as its fault`;
  if (rule.fault === "delay" && !(Number.isFinite(rule.ms) && rule.ms >= 0)) return "needs ms, from 0";
  if (!(probability >= 0 && probability <= 1)) return "needs a probability from 0 to 1";
  if (!calls.every((call) => Number.isSafeInteger(call) && call >= 1)) return "counts calls from 1";
  return rules.some((other) => other !== rule && other.name === rule.name)
    ? "needs a name of its own"
    : undefined;
}
