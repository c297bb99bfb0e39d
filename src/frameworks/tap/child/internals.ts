// The private parts of tap. Its public plug-ins need `tap build`, which rewrites the project's installation.
import type { Body } from "../../../child/javascript/testing/adapter.js";
import type { Point, TapResults } from "./outcomes.js";

export interface SubtestOptions {
  name?: string;
  cb?: Body;
  skip?: unknown;
  todo?: unknown;
  only?: unknown;
  timeout?: number;
}

export interface TapTest {
  options: SubtestOptions;
  results?: TapResults;
  runOnly?: boolean;
  parser: { on(event: "result" | "assert" | "plan" | "child", listener: (point: Point) => void): void };
  on(event: "subtestAdd" | "subtestEnd", listener: (subtest: TapTest) => void): void;
  test(title: string, body: Body): unknown;
  /** Every way of making a subtest comes through here. The `subtest` is null for one that is left out or skipped. */
  sub: (kind: unknown, options?: SubtestOptions, ...rest: unknown[]) => { subtest: TapTest | null };
  /** tap gives a third argument to the plans that it makes itself. */
  plan: (count: number, why?: string, implicit?: unknown) => void;
  /** Runs the hooks and the test's function. */
  runMain: (done: () => void) => void;
}

export const PRIVATE_MEMBERS = ["sub", "runMain", "parser", "options"];

/** tap keeps its root test here, so that its two module formats share one. */
const ROOT = Symbol.for("TAP private constructor");
/** Every assertion ends in one of these. */
const ASSERTING = ["pass", "fail", "waitOn", "sub", "plan"] as const;

export function onTapRoot(listener: (root: TapTest) => void): void {
  Object.defineProperty(globalThis, ROOT, {
    configurable: true,
    set(value: TapTest) {
      Object.defineProperty(globalThis, ROOT, { value, configurable: true, writable: true });
      listener(value);
    },
  });
}

/** Holds the test back, hooks and all, for as long as `wait` says. */
export function beforeHooks(test: TapTest, wait: () => Promise<void> | undefined): void {
  const { runMain } = test;
  test.runMain = (done) => {
    const turn = wait();
    if (turn) void turn.then(() => runMain.call(test, done));
    else runMain.call(test, done);
  };
}

/** What is asserted on `root` counts for `test`, until the function that this returns is called. */
export function redirectAssertions(root: TapTest, test: TapTest): () => void {
  const originals = ASSERTING.map((name) => [name, Reflect.get(root, name) as unknown] as const);
  for (const name of ASSERTING) Reflect.set(root, name, (Reflect.get(test, name) as Body).bind(test));
  return () => originals.forEach(([name, original]) => Reflect.set(root, name, original));
}

/** What `sub` gives for a test that it leaves out. */
export function noSubtest(): { subtest: null } {
  return Object.assign(Promise.resolve(null), { subtest: null });
}
