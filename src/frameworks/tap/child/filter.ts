// Runs the selected tests through the project's own tap, and keeps the file's other tests from registering.
import { resolve } from "node:path";
import type { Outcome } from "../../../model/outcome.js";
import { send } from "../../../child/javascript/channel.js";
import {
  type Body,
  end,
  type FilteredFramework,
  noteRegisteredReturn,
  registrationOf,
  select,
  skipped,
  start,
} from "../../../child/javascript/selection.js";
import { framesOf, outcomeOfThrow } from "../../../child/javascript/thrown.js";

interface Point {
  ok: boolean;
  name?: string;
  skip?: unknown;
  todo?: unknown;
  diag?: {
    diff?: string;
    stack?: string;
    tapCaught?: string;
    type?: string;
    expired?: unknown;
    code?: string;
    at?: { fileName?: string; lineNumber?: number };
  } | null;
}

interface Tap {
  test(
    title: unknown,
    options: object,
    body: Body,
  ): Promise<{
    ok: boolean;
    count: number;
    plan?: { skipAll?: boolean; skipReason?: string };
  } | null>;
  parser: { on(event: "result" | "assert" | "plan" | "child", listener: (point: Point) => void): void };
}

const UNMET_PLAN = "the plan was not met";
const FAILED_AFTERWARDS: Outcome = {
  status: "ERROR",
  reason: "exception",
  message: "every assertion held, but tap failed the test, as it does when a hook throws; see its output",
};
const UNFINISHED = /^test unfinished|^child test left in queue/;

export function filterTap(exported: Tap & { t?: Tap }): FilteredFramework {
  const real = exported.t ?? exported;
  const titles = new Set<unknown>();
  /** The test that stands for a plain function, which has only the root to assert on. */
  let standIn: object | undefined;
  let hasTestBegun = false;
  real.parser.on("child", () => (hasTestBegun = true));
  real.parser.on("assert", (point) => {
    if (point.ok || titles.has(point.name)) return;
    const thrown = { message: `not ok - ${point.name}, outside the test`, frames: framesAt(point) };
    send({ type: hasTestBegun ? "trouble" : "load-failed", thrown });
  });

  async function register(keys: number[], title: unknown, options: object, body: Body): Promise<unknown> {
    const points: Point[] = [];
    let [hasStarted, isSettled, hasPlan] = [false, false, false];
    let thrown: Outcome | undefined;
    const caught = (error: unknown): never => {
      thrown ??= outcomeOfThrow(error);
      throw error;
    };
    titles.add(title);
    const results = await real.test(title, { timeout: 0, ...options }, (...args) => {
      const { parser } = args[0] as Tap;
      parser.on("result", (point) => points.push(point));
      parser.on("plan", () => (hasPlan = points.length === 0));
      hasStarted = true;
      start(keys);
      try {
        const value = body(...args);
        noteRegisteredReturn(keys, value);
        isSettled = !(value instanceof Promise);
        return value instanceof Promise ? value.then(() => void (isSettled = true), caught) : value;
      } catch (error) {
        return caught(error);
      }
    });
    const failed = points.find(({ ok, todo, skip }) => !ok && !todo && !skip);
    const passedOver = points.find(({ todo, skip }) => todo || skip);
    if (!hasStarted)
      end(
        keys,
        results?.ok === false
          ? { status: "ERROR", reason: "load", message: "a hook failed before the test could start" }
          : skipped(""),
      );
    else if (hasPlan && isSettled && UNFINISHED.test(failed?.name ?? ""))
      end(keys, outcomeOfPoint({ ...failed!, name: UNMET_PLAN }));
    else if (failed || thrown)
      end(
        keys,
        failed && !failed.diag?.tapCaught ? outcomeOfPoint(failed) : (thrown ?? outcomeOfPoint(failed!)),
      );
    else if (!results?.ok)
      end(keys, hasPlan ? outcomeOfPoint({ ok: false, name: UNMET_PLAN }) : FAILED_AFTERWARDS);
    else if (passedOver) end(keys, skipped(`"${passedOver.name}" is marked skip or todo`));
    else if (results.plan?.skipReason) end(keys, skipped(results.plan.skipReason));
    else {
      // tap ends a test when its plan is met, whatever its function is still waiting for.
      process.on(
        "exit",
        () =>
          isSettled ||
          send({ type: "trouble", thrown: { message: "the test's promise never settled", frames: [] } }),
      );
      end(keys, { status: "PASS" });
    }
    return results;
  }

  const test = (modifier: object, ...args: unknown[]): Promise<unknown> => {
    const { title, options, body } = registrationOf(args);
    const keys = select(title, body);
    const { skip, todo } = { ...options, ...modifier };
    if (keys.length > 0 && body && !skip && !todo) return register(keys, title, options, body);
    end(keys, skipped(skip || todo));
    return Promise.resolve(null);
  };
  const replaced: Record<string | symbol, unknown> = {
    test: test.bind(null, {}),
    only: test.bind(null, {}),
    skip: test.bind(null, { skip: true }),
    todo: test.bind(null, { todo: true }),
    // The file's plan counts the tests that are left out.
    plan: () => {},
  };
  const api: unknown = new Proxy(exported, {
    get(target, name) {
      if (name === "t" || name === "default") return api;
      const owner = standIn ?? target;
      const member: unknown =
        !standIn && Object.hasOwn(replaced, name) ? replaced[name] : Reflect.get(owner, name);
      // tap's methods reach private fields through `this`; its classes are named with a capital.
      return typeof member === "function" && /^[a-z]/.test(String(name)) ? member.bind(owner) : member;
    },
    set: (_target, name, value) => name === "runOnly" || Reflect.set(real, name, value),
  });
  const runAsTest: FilteredFramework["runAsTest"] = (key, name, body) =>
    void register([key], name, {}, (own) => {
      standIn = own as object;
      return body().finally(() => (standIn = undefined));
    });
  return { api, runAsTest };
}

function outcomeOfPoint(point: Point): Outcome {
  const { name = "not ok", diag } = point;
  const frames = framesAt(point);
  if (diag?.expired)
    return { status: "ERROR", reason: "timeout", message: "tap's own timeout expired", frames };
  if (UNFINISHED.test(name))
    return { status: "ERROR", reason: "crash", message: "it never settled, or never called t.end()", frames };
  if (diag?.tapCaught && /^un(?:caught|handled)/.test(diag.tapCaught))
    return { status: "ERROR", reason: "crash", message: `${diag.tapCaught}: ${name}`, frames };
  const isException = !!diag?.tapCaught && diag.code !== "ERR_ASSERTION" && diag.type !== "AssertionError";
  return {
    status: "FAIL",
    assertion: { message: name, frames, ...sidesOf(diag?.diff), ...(isException && { byException: true }) },
  };
}

/** tap keeps a diff, and not the values. */
function sidesOf(diff: string | undefined): { expected: string; actual: string } | undefined {
  const lines = diff
    ?.trimEnd()
    .split("\n")
    .filter((line) => !/^(?:--- |\+\+\+ |@@)/.test(line));
  const without = (sign: string): string =>
    lines!.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join("\n");
  return lines && { expected: without("+"), actual: without("-") };
}

function framesAt({ diag }: Point): ReturnType<typeof framesOf> {
  // tap's stacks have relative paths and no "at".
  const stack = (diag?.stack ?? "").replace(
    /^(.*\()?(.+?:\d+:\d+\)?)$/gm,
    (_line, name = "", place: string) => `  at ${name}${place.startsWith("file:") ? place : resolve(place)}`,
  );
  const frames = framesOf(stack);
  const { fileName, lineNumber } = diag?.at ?? {};
  return frames.length === 0 && fileName && lineNumber
    ? [{ file: resolve(fileName), line: lineNumber }]
    : frames;
}
