// Matches the tests that a runner collected to the requested checks, and adds up each check's outcome.
import type { Outcome } from "../../../model/outcome.js";
import type { KeyedTarget } from "../../../model/protocol.js";
import type { Registration } from "../../../model/source.js";
import type { WitnessHook } from "../witness-hook.js";
import { outcomeOfReturn } from "../thrown.js";
import { Leftovers } from "./leftovers.js";
import type { Link } from "./link.js";

/** A test, as the file registered it. */
export interface Sighting {
  name: string;
  suites: string[];
  /** The title as it was passed, which for a row of a table is the template. */
  title: string | undefined;
  /** The name of the function that was passed. */
  body: string | undefined;
}

interface Entry<Test> {
  waiting: Set<Test>;
  hasStarted: boolean;
  worst: Outcome;
}

type Register = (name: string, body: () => Promise<void>) => void;

const SEVERITY = ["PASS", "SKIP", "ERROR", "FAIL"];

export class Tally<Test> {
  readonly #entries = new Map<number, Entry<Test>>();
  readonly #keys = new Map<Test, number[]>();
  readonly #leftovers = new Leftovers();
  /** The function target that is being registered as a test. */
  #adopting: number | undefined;

  constructor(readonly link: Link) {}

  /** Gives the test file's realm the hooks through which it hands over its functions, and a model its steps. */
  installHooks(realm: object, register: Register, more: object = {}): void {
    const { request, send } = this.link;
    const expose = (functions: Record<string, unknown>): void => {
      for (const target of request.targets) this.#adopt(target, functions, register);
    };
    const witness: WitnessHook = {
      ...(request.seed !== undefined && { seed: request.seed }),
      ...(request.timeoutMs !== undefined && { timeoutMs: request.timeoutMs }),
      sequence: (label) => send({ type: "sequence", label }),
      step: (description) => send({ type: "step", description: description.slice(0, 2000) }),
    };
    Reflect.set(realm, Symbol.for("msdmd.harness"), { expose, ...more });
    Reflect.set(realm, Symbol.for("msdmd.pretense"), witness);
  }

  /** Call it while the test is being registered. */
  sight(test: Test, sighting: Sighting): void {
    const keys = this.link.request.targets.flatMap(({ key, target }) =>
      (
        target.type === "function"
          ? key === this.#adopting
          : target.type === "registration" && matches(target.registration, sighting)
      )
        ? key
        : [],
    );
    if (keys.length > 0) this.#keys.set(test, keys);
    for (const key of keys) {
      if (!this.#entries.has(key))
        this.#entries.set(key, { waiting: new Set(), hasStarted: false, worst: { status: "PASS" } });
      this.#entries.get(key)!.waiting.add(test);
    }
  }

  /** Selected, and not yet ended. */
  isWaiting(test: Test): boolean {
    return this.#keys.has(test);
  }

  waiting(): Test[] {
    return [...this.#keys.keys()];
  }

  start(test: Test): void {
    for (const key of this.#keys.get(test) ?? []) {
      const entry = this.#entries.get(key)!;
      if (!entry.hasStarted) this.link.send({ type: "start", key });
      entry.hasStarted = true;
      this.#leftovers.watch();
    }
  }

  /** A table's check ends with its last row, so a process that ends between rows has passed nothing. */
  end(test: Test, outcome: Outcome): void {
    const keys = this.#keys.get(test);
    if (!keys) return;
    this.#keys.delete(test);
    for (const key of keys) {
      const entry = this.#entries.get(key)!;
      this.#worsen(entry, outcome);
      entry.waiting.delete(test);
      if (entry.waiting.size === 0) this.link.send({ type: "end", key, outcome: entry.worst });
    }
    const isIdle = [...this.#entries.values()].every((each) => !each.hasStarted || each.waiting.size === 0);
    if (isIdle) this.link.send({ type: "shared" });
  }

  skip(test: Test, why?: string): void {
    this.end(test, { status: "SKIP", reason: "skipped", message: why || "the test is marked skip or todo" });
  }

  /** Once the runner is through the file. */
  async close(): Promise<void> {
    const notRun = (message: string): Outcome => ({ status: "ERROR", reason: "not-run", message });
    for (const test of this.waiting())
      this.end(test, notRun("the runner collected the test, but did not run it"));
    for (const { key, target } of this.link.request.targets.filter((each) => !this.#entries.has(each.key))) {
      const message =
        target.type === "function"
          ? `${target.name} is not a function once the file has loaded`
          : target.type === "registration" && target.registration.table
            ? "the file registered no such test when it was loaded: is its table empty?"
            : "the file registered no such test when it was loaded";
      this.link.send({ type: "end", key, outcome: notRun(message) });
    }
    this.link.send({ type: "shared" });
    const hasPass = [...this.#entries.values()].some(({ worst }) => worst.status === "PASS");
    await this.#leftovers.finish(hasPass ? this.link.request.lingerMs : 0);
  }

  #adopt({ key, target }: KeyedTarget, functions: Record<string, unknown>, register: Register): void {
    const check = target.type === "function" && functions[target.binding];
    if (typeof check !== "function" || this.#entries.has(key)) return;
    this.#adopting = key;
    register(target.name, async () => {
      const returned = outcomeOfReturn(await check());
      this.#worsen(this.#entries.get(key)!, returned);
    });
    this.#adopting = undefined;
  }

  #worsen(entry: Entry<Test>, outcome: Outcome): void {
    if (SEVERITY.indexOf(outcome.status) > SEVERITY.indexOf(entry.worst.status)) entry.worst = outcome;
  }
}

/** Titles are compared whole, never as patterns. */
function matches({ title, computed, passes, table, suites }: Registration, sighting: Sighting): boolean {
  if (computed) return passes !== undefined && sighting.body === passes;
  return (
    sighting.title === title && (!!table || sighting.name === title) && isWithin(suites, sighting.suites)
  );
}

/** A function that registers tests can be called from suites that do not enclose it in the text. */
function isWithin(written: (string | null)[], actual: string[]): boolean {
  return actual.reduce((at, name) => ((written[at] ?? name) === name ? at + 1 : at), 0) >= written.length;
}
