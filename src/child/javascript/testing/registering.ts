// What every adapter needs to know about a call that registers a test.
import type { CallTarget } from "../../../model/graph.js";
import type { Outcome } from "../../../model/outcome.js";
import { callersOf } from "../callers.js";
import { registeringLines } from "../registering-lines.js";
import { framesOf, isGenerator, outcomeOfReturn } from "../thrown.js";
import type { Body, Registered } from "./adapter.js";
import type { Recorder } from "./recorder.js";

const DEEPEST_CALL = 12;

/** Describes the test that is being registered at this moment. */
export function registered(
  recorder: Recorder,
  file: string,
  path: string[],
  body: Body | undefined,
): Registered {
  const lines = recorder
    .targetsIn(file)
    .flatMap((target) =>
      target.type === "registration" && target.registration.title === path.at(-1)
        ? target.registration.line
        : [],
    );
  return {
    path,
    body: body?.name,
    ...registeringLines(file, recorder.targetsIn(file)),
    isFromHelper: lines.length > 0 && isFromHelper(file, lines),
  };
}

/** A wrapper in another file is no helper where the test file calls it on the line of a declared test. */
function isFromHelper(file: string, lines: number[]): boolean {
  const isOthers = (path: string): boolean =>
    path.startsWith("/") && !path.includes("/node_modules/") && !path.startsWith(`${__dirname}/`);
  if ((callersOf(isFromHelper, DEEPEST_CALL).find(isOthers) ?? file) === file) return false;
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = DEEPEST_CALL * 2;
  const call = framesOf(String(new Error().stack)).find((frame) => frame.file === file);
  Error.stackTraceLimit = stackTraceLimit;
  return !call || !lines.includes(call.line);
}

/** Stands in for the tests of a suite whose callback never ran: one for the suite, and one for each target inside it. */
export function testsPresumedIn(suite: string[], targets: CallTarget[]): Registered[] {
  const under = (written: (string | null)[], title: string): string[][] =>
    written.length >= suite.length && suite.every((each, at) => (written[at] ?? each) === each)
      ? [[...written.map((each, at) => suite[at] ?? each ?? ""), title]]
      : [];
  const inside = targets.flatMap((target): Registered[] => {
    if (target.type === "function") return [];
    if (target.type === "suite")
      return target.path.length > suite.length ? under(target.path, "*").map((path) => ({ path })) : [];
    const { suites, title, passes } = target.registration;
    return under(suites, title).map((path) => ({ path, body: passes }));
  });
  return [{ path: [...suite, "*"] }, ...inside];
}

/** A registered test may return anything but a generator, which no framework here would run. */
export function objectionTo(returned: unknown): Outcome | undefined {
  return isGenerator(returned) ? outcomeOfReturn(returned) : undefined;
}

export function skipped(why: unknown): Outcome {
  const message = typeof why === "string" && why ? why : "the test is marked skip or todo";
  return { status: "SKIP", reason: "skipped", message };
}

/** A proxy keeps the body's name and `length`, by which a framework knows that it takes a callback. */
export function watched(body: Body, around: (run: () => unknown, args: unknown[]) => unknown): Body {
  return new Proxy(body, {
    apply: (target, self, args) => around(() => Reflect.apply(target, self, args), args),
  });
}
