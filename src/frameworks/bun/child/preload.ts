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

type BunRegister = (...args: unknown[]) => unknown;

/** The ways to `failing`. */
const MODIFIERS = ["failing", "failingIf", "concurrent", "serial", "if", "skipIf"];
/** What each proxy stands for. */
const OWNERS = new WeakMap<object, BunRegister>();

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
  for (const register of new Set([bun.test, bun.it]))
    for (const name of MODIFIERS) {
      const value = watched(Reflect.get(register, name) as BunRegister, name, false, noteFailing);
      Object.defineProperty(register, name, { value });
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

/** `register`, which was reached as `name`, with the body of each test that is expected to fail made to call `note`. */
function watched(register: BunRegister, name: string, wasFailing: boolean, note: () => void): BunRegister {
  const isFailing = wasFailing || name === "failing";
  const noted = (body: unknown): unknown =>
    isFailing && typeof body === "function"
      ? new Proxy(body, { apply: (own, self, args) => (note(), Reflect.apply(own, self, args) as unknown) })
      : body;
  const proxy = new Proxy(register, {
    get(own, member) {
      const value = Reflect.get(own, member) as unknown;
      return typeof value === "function"
        ? watched(value as BunRegister, String(member), isFailing, note)
        : value;
    },
    apply(own, self, args) {
      // A modifier such as `each` or `failingIf` returns the function that registers, and needs its real owner.
      const made = Reflect.apply(own, OWNERS.get(self as object) ?? self, args.map(noted)) as unknown;
      const makesFailing = isFailing || (name === "failingIf" && !!args[0]);
      return typeof made === "function" ? watched(made as BunRegister, "", makesFailing, note) : made;
    },
  });
  OWNERS.set(proxy, register);
  return proxy;
}
