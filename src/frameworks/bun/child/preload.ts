// Runs inside bun, and tells what its report leaves out: which test is running, and which are expected to fail.
import { appendFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ride } from "../../../child/javascript/ride.js";
import type { CallTarget } from "../../../model/graph.js";

interface BunTest {
  test: object;
  it: object;
  beforeEach(hook: () => void): void;
  afterEach(hook: () => void): void;
  expect: { getState(): { currentTestName: string; testPath: string } };
}

export function main(): void {
  const { MSDMD_BUN_RUNNER: runner = "", MSDMD_BUN_FAILING: failing = "" } = process.env;
  const ride = Ride.open(runner);
  if (!ride) return;
  const bun = createRequire(__filename)("bun:test") as BunTest;
  bun.beforeEach(() => {
    const { currentTestName: name, testPath: file } = bun.expect.getState();
    const path = ride.plan.files[file]?.map(({ target }) => pathUnder(target, name)).find(Boolean);
    if (path) ride.send({ type: "running", file, path });
  });
  bun.afterEach(() => ride.send({ type: "running", file: bun.expect.getState().testPath }));
  const noteFailing = (): void => {
    const { currentTestName, testPath } = bun.expect.getState();
    appendFileSync(failing, `${JSON.stringify([testPath, currentTestName])}\n`);
  };
  for (const register of new Set([bun.test, bun.it])) {
    const value = withNotedBodies(Reflect.get(register, "failing") as object, noteFailing);
    Object.defineProperty(register, "failing", { value });
  }
}

/** bun joins the titles with spaces, so they are told apart by those of a target. */
function pathUnder(target: CallTarget, name: string): string[] | undefined {
  if (target.type === "function") return undefined;
  const suites = (target.type === "suite" ? target.path : target.registration.suites).map(String);
  const prefix = suites.map((title) => `${title} `).join("");
  const own = name.slice(prefix.length);
  const isNamed = name.startsWith(prefix) && (target.type === "suite" || own === target.registration.title);
  return isNamed ? [...suites, own] : undefined;
}

/** `register`, with each test's body made to call `note` first. */
function withNotedBodies(register: object, note: () => void): object {
  const noted = (body: unknown): unknown =>
    typeof body === "function"
      ? new Proxy(body, { apply: (own, self, args) => (note(), Reflect.apply(own, self, args) as unknown) })
      : body;
  return new Proxy(register as () => unknown, {
    get: (own, name) => Reflect.get(own, name) as unknown,
    apply: (own, _self, args) => Reflect.apply(own, undefined, args.map(noted)) as unknown,
  });
}
