// Runs `ensures` and invariants, and tells the system's faults from the model's.
import { types } from "node:util";
import { ModelError, mistakeIn } from "../errors.js";
import { isThenable } from "../values/data.js";
import { isError, show } from "../values/show.js";

export type Objection = { actual: unknown } | undefined;

const thrownBySystem = new WeakSet<object>();

/** False, a failed assertion and an error out of the system are objections. Anything else thrown is a mistake. */
export function consult(where: () => string, check: () => unknown): Objection | Promise<Objection> {
  let verdict: unknown;
  try {
    verdict = check();
  } catch (error) {
    return objectionTo(where, error);
  }
  if (!isThenable(verdict)) return read(where, verdict);
  return Promise.resolve(verdict).then(
    (settled) => read(where, settled),
    (error: unknown) => objectionTo(where, error),
  );
}

/** The same object, except that what its methods and getters throw is known to be its own. */
export function watched(target: unknown): unknown {
  if (typeof target !== "object" || target === null) return target;
  // Assertion libraries look at the internal slots of these, which a proxy lacks.
  if (Array.isArray(target) || types.isMap(target) || types.isSet(target) || types.isDate(target))
    return target;
  if (ArrayBuffer.isView(target) || Object.isFrozen(target)) return target;
  return new Proxy(target, {
    get(_, key) {
      const member = marking(() => Reflect.get(target, key) as unknown);
      if (typeof member !== "function" || key === "constructor") return member;
      return new Proxy(member, {
        apply: (_method, _self, args) => marking(() => Reflect.apply(member, target, args)),
      });
    },
  });
}

function marking(work: () => unknown): unknown {
  try {
    const value = work();
    return types.isPromise(value) ? value.catch(mark) : value;
  } catch (error) {
    return mark(error);
  }
}

function mark(error: unknown): never {
  if (typeof error === "object" && error !== null) thrownBySystem.add(error);
  throw error;
}

function read(where: () => string, verdict: unknown): Objection {
  if (verdict === true || verdict === undefined) return undefined;
  if (verdict === false) return { actual: false };
  throw new ModelError(`${where()} must return true, false or nothing, not ${show(verdict)}`);
}

function objectionTo(where: () => string, error: unknown): Objection {
  if (!(error instanceof ModelError) && (thrownBySystem.has(error as object) || isAssertion(error))) {
    return { actual: error };
  }
  throw mistakeIn(where(), error);
}

function isAssertion(error: unknown): boolean {
  if (!isError(error)) return false;
  return (
    (error as { code?: unknown }).code === "ERR_ASSERTION" ||
    /Assertion/.test(error.name) ||
    "matcherResult" in error
  );
}
