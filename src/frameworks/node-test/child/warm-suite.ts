// Lets one process put a file through the real node:test many times: each time, the file is a suite of its own.
import { onTestEvent, type TestEvent } from "./events.js";
import { filterNodeTest } from "./filter.js";
import type { Body, FilteredFramework } from "../../../child/javascript/selection.js";

type NodeTest = Parameters<typeof filterNodeTest>[0];

const DEFERRED = ["describe", "before", "after", "beforeEach", "afterEach"];

let onSuiteEnd = (_didHooksHold: boolean): void => {};

export interface Enclosure extends FilteredFramework {
  /** Runs what the file registered. Resolves to whether the suite's own hooks held. */
  run(): Promise<boolean>;
}

export function encloseNodeTest(): Enclosure {
  const real = process.getBuiltinModule("node:test");
  let waiting: (() => unknown)[] | undefined = [];
  const deferred =
    (register: Body): Body =>
    (...args) =>
      waiting ? Promise.resolve(void waiting.push(() => register(...args))) : register(...args);
  const members = DEFERRED.map((name) => [name, deferred(Reflect.get(real, name) as Body)]);
  const facade = Object.assign(deferred(real as Body), Object.fromEntries(members) as object);
  const run = (): Promise<boolean> =>
    new Promise((resolve) => {
      const registrations = waiting!;
      waiting = undefined;
      onSuiteEnd = (didHooksHold): void => {
        real.mock.reset();
        resolve(didHooksHold);
      };
      void real.describe("trial", () => registrations.forEach((register) => void register()));
    });
  return { ...filterNodeTest(Object.setPrototypeOf(facade, real) as NodeTest), run };
}

/** Takes the enclosing suite out of the events. */
export function onEnclosedEvent({ type, data }: TestEvent): void {
  if (data.nesting > 0) return onTestEvent({ type, data: { ...data, nesting: data.nesting - 1 } });
  if (type !== "test:pass" && type !== "test:fail") return;
  onSuiteEnd(type === "test:pass" || data.details?.error?.failureType === "subtestsFailed");
}
