// Reports one file's tests, as vitest or jest registers, starts and ends them.
import fs from "node:fs";
import type { Outcome } from "../../../../model/outcome.js";
import type { CollectedTest, PlannedTarget } from "../../../../model/protocol/ride.js";
import { isNamedBy } from "../../../../model/test-id.js";
import { callersOf, isProjectFile } from "../../../../child/javascript/callers.js";
import { registeringLines } from "../../../../child/javascript/registering-lines.js";
import { outcomeOfReturn } from "../../../../child/javascript/thrown.js";
import { captureConsole, watchConsole } from "./console-log.js";
import { thrownBy } from "./failures.js";
import type { CurrentRide } from "./current-ride.js";

interface TestRecord {
  collected: CollectedTest;
  targets: PlannedTarget[];
  /** Set as the test starts. */
  stopCapture?: () => string;
  outcome?: Outcome;
  /** Replaces a pass that would prove nothing. */
  objection?: Outcome;
  free?: (() => void) | undefined;
}

/** What a runner knows of a test as it is registered. */
type NewTest = Pick<CollectedTest, "path" | "template" | "body">;

/** One of the runner's projects. A file may run in several. */
export interface RunnerProject {
  id: string;
  /** The name that the configuration gives it. */
  name: string | undefined;
}

type Register = (name: string, body: () => Promise<void>) => void;

/** Enough to reach the project's code from inside either runner. */
const CALLERS = 24;

// Taken now, before a test can mock it.
const { readFileSync } = fs;

export class FileLog<Test> {
  wasCollected = false;
  readonly #entries = new Map<Test, TestRecord>();
  readonly #planned: PlannedTarget[];
  readonly #place: { file: string; environment?: string };
  /** A plain function is being registered as a test. */
  #isAdopting = false;

  constructor(
    readonly ride: CurrentRide,
    readonly file: string,
    readonly project: RunnerProject,
  ) {
    this.#place = { file, ...(project.name && { environment: project.name }) };
    this.#planned = ride.plannedIn(file);
  }

  /** Gives the test file's realm the hooks through which it hands over its functions, and a model its steps. */
  installHooks(realm: object, register: Register): void {
    const expose = (functions: Record<string, unknown>): void => {
      for (const { target } of this.#planned) {
        const check = target.type === "function" && functions[target.binding];
        if (typeof check === "function") this.#adopt(target.name, check as () => unknown, register);
      }
    };
    Reflect.set(realm, Symbol.for("msdmd.harness"), { expose });
    Reflect.set(realm, Symbol.for("msdmd.pretense"), this.ride.modelHook(this.file));
    // Under a user's command the runner's own report shows it, with the place of each call.
    if (this.ride.selects) watchConsole(realm);
  }

  /** Call it while the test is being registered. */
  add(test: Test, registered: NewTest): void {
    const lines = registeringLines(
      this.file,
      this.#planned.map(({ target }) => target),
    );
    const collected: CollectedTest = {
      ...registered,
      ...lines,
      key: `${this.project.id} ${this.#entries.size}`,
    };
    const naming = (): PlannedTarget[] => this.#planned.filter(({ target }) => isNamedBy(target, collected));
    if (this.#isAdopting) Object.assign(collected, { isFunction: true, isFromHelper: true });
    else if (naming().some(({ target }) => target.type === "registration") && this.#isFromHelper(registered))
      collected.isFromHelper = true;
    this.#entries.set(test, { collected, targets: naming() });
  }

  collected(): void {
    this.wasCollected = true;
    const tests = [...this.#entries.values()].map(({ collected }) => collected);
    this.ride.send({ type: "collected", ...this.#place, tests });
  }

  isWanted(test: Test): boolean {
    return !this.ride.selects || !!this.#entries.get(test)?.targets.length;
  }

  /** Undefined until the test has ended. */
  outcomeOf(test: Test): Outcome | undefined {
    return this.#entries.get(test)?.outcome;
  }

  /** Undefined where there is nothing to wait for, so that the runner's own order of events is kept. */
  takeTurn(test: Test): Promise<void> | undefined {
    const entry = this.#entries.get(test);
    if (!entry || entry.free || entry.targets.every(({ locks }) => locks.length === 0)) return undefined;
    return this.ride.takeTurn(entry.targets).then((free) => void (entry.free = free));
  }

  /** A test that awaits its retry must not keep the others waiting. */
  endTurn(test: Test): void {
    const entry = this.#entries.get(test);
    entry?.free?.();
    if (entry) entry.free = undefined;
  }

  start(test: Test): void {
    const entry = this.#entries.get(test);
    if (!entry || entry.stopCapture) return;
    entry.stopCapture = captureConsole();
    this.ride.send({ type: "start", ...this.#place, key: entry.collected.key });
  }

  /** If the test passes, it ends with this outcome instead. */
  object(test: Test, objection: Outcome): void {
    const entry = this.#entries.get(test);
    if (entry) entry.objection ??= objection;
  }

  /** A test that has passed can still fail, as when its whole suite is tried again. */
  end(test: Test, ending: Outcome): void {
    const entry = this.#entries.get(test);
    if (!entry || !this.isWanted(test)) return;
    const outcome = ending.status === "PASS" ? (entry.objection ?? ending) : ending;
    if (!entry.outcome || (entry.outcome.status === "PASS" && outcome.status !== "PASS")) {
      entry.outcome = outcome;
      const printed = entry.stopCapture?.();
      const output = printed && outcome.status !== "PASS" && { output: printed };
      this.ride.send({ type: "end", ...this.#place, key: entry.collected.key, outcome, ...output });
    }
    this.endTurn(test);
  }

  loadFailed(error: unknown): void {
    this.ride.send({ type: "load-failed", ...this.#place, thrown: thrownBy(error) });
  }

  /** `path` is the suite that the error counts against, else it counts against the file. */
  trouble(context: string, error: unknown, path: string[] = []): void {
    const thrown = thrownBy(error, context);
    this.ride.send({ type: "trouble", ...this.#place, thrown, ...(path.length > 0 && { path }) });
  }

  #adopt(name: string, check: () => unknown, register: Register): void {
    const isIt = ([, { collected }]: [Test, TestRecord]): boolean =>
      !!collected.isFunction && collected.path[0] === name;
    if ([...this.#entries].some(isIt)) return;
    this.#isAdopting = true;
    register(name, async () =>
      this.object([...this.#entries].find(isIt)![0], outcomeOfReturn(await check())),
    );
    this.#isAdopting = false;
  }

  /** A wrapper in another file only passes the title on, while a helper's own test has it written there. */
  #isFromHelper({ path, template }: NewTest): boolean {
    const caller = stackFiles()
      .find((each) => isProjectFile(this.ride.top, each))
      ?.replace(/\?.*/, "");
    if (caller === undefined || caller === this.file) return false;
    const text = readFileSync(caller, "utf8");
    return ['"', "'", "`"].some((quote) => text.includes(quote + (template ?? path.at(-1)) + quote));
  }
}

function stackFiles(): string[] {
  return callersOf(stackFiles, CALLERS);
}
