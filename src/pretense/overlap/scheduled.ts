// Wraps a collaborator, so that the scheduler decides when each of its async calls starts and settles.
import { types } from "node:util";
import { ModelError } from "../errors.js";
import { intercept, isAsyncFunction } from "../faults/intercept.js";
import { className, show } from "../values/show.js";
import type { Scheduler } from "./scheduler.js";

/** The scheduler behind each wrapped collaborator, which has to know of a fault that delays a call to it. */
export const schedulers = new WeakMap<object, Scheduler>();
/** What each wrapper stands for. */
export const originals = new WeakMap<object, object>();

/** Without a scheduler no calls overlap, and the collaborator is left as it is. */
export function scheduledBy<T extends object>(scheduler: Scheduler | undefined, collaborator: T): T {
  if (Object(collaborator) !== collaborator || types.isPromise(collaborator))
    throw new ModelError(`scheduled needs an object or a function, not ${show(collaborator)}`);
  if (!scheduler) return collaborator;
  scheduler.hasCollaborators = true;
  const promised = new Set<string>();
  const through = (name: string, args: unknown[], proceed: () => unknown, original: unknown): unknown => {
    if (!scheduler.isInRound) return proceed();
    if (isAsyncFunction(original) || promised.has(name)) return scheduler.request(name, args, proceed);
    // Only its result shows that a plain function is async, and by then its first call has started.
    const result = proceed();
    if (!types.isPromise(result)) return result;
    promised.add(name);
    return scheduler.adopt(name, args, result);
  };
  const owner = className(collaborator) === "Object" ? "" : `${className(collaborator)}.`;
  const wrapped =
    typeof collaborator === "function"
      ? new Proxy(collaborator, {
          apply: (call, self, args: unknown[]) =>
            through(
              (call as () => unknown).name || "function",
              args,
              () => Reflect.apply(call, self, args),
              call,
            ),
        })
      : intercept(collaborator, (method, ...rest) => through(owner + method, ...rest));
  schedulers.set(wrapped, scheduler);
  originals.set(wrapped, collaborator);
  return wrapped;
}
