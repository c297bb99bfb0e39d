// Tells msdmd, by model/protocol/ride.ts, what a framework's adapter sees. Files are absolute.
import type { CallTarget } from "../../../model/graph.js";
import type { Outcome, Thrown } from "../../../model/outcome.js";
import type { CollectedTest, PlannedTarget, RideMessage, RidePlan } from "../../../model/protocol/ride.js";
import { newRunnerId, Ride } from "../ride.js";
import { outcomeOfReturn } from "../thrown.js";
import type { WitnessHook } from "../witness-hook.js";
import type { Body, PlainFunction, RecordedTest, Registered } from "./adapter.js";
import { Printed } from "./printed.js";

const LONGEST_STEP = 2000;

/** It says nothing until the framework shows itself, since the process may turn out to be another runner's. */
export class Recorder {
  /** True where msdmd started the runner. The tests that no target names are then left out, and `only` means nothing. */
  readonly selects: boolean;
  /** Whether the framework has failed a test, and so has a reason to exit with a code. */
  hasFailure = false;
  hasBegun = false;
  /** The top-level functions that targets name, once their file has loaded. */
  exposed: Record<string, Body> | undefined;
  /** The folder of the batch. A warm process changes it between batches. */
  folder = process.env["MSDMD_RIDE"];
  readonly #unsent = new Map<string, CollectedTest[]>();
  readonly #counts = new Map<string, number>();
  readonly #running = new Map<RecordedTest, PlannedTarget[]>();
  readonly #uncaught: Thrown[] = [];
  readonly #printed = new Printed();
  #opened: Ride | undefined;

  constructor(
    public plan: Pick<RidePlan, "selects" | "files" | "seed">,
    readonly versions: () => Record<string, string>,
    /** The test file, where the process runs only one. */
    readonly file?: string,
  ) {
    this.selects = plan.selects;
  }

  get isOpen(): boolean {
    return this.#opened !== undefined;
  }

  targetsIn(file: string): CallTarget[] {
    return this.plan.files[file]?.map(({ target }) => target) ?? [];
  }

  /** Called for every test that a file registers. One that a filter leaves out is never begun or ended. */
  collect(file: string, test: Registered): RecordedTest {
    const ride = this.#ride();
    const key = String(this.#counts.set(file, (this.#counts.get(file) ?? 0) + 1).get(file));
    const targets = ride.targetsOf(file, test);
    if (!this.#unsent.has(file)) this.#unsent.set(file, []);
    this.#unsent.get(file)!.push({ ...test, key });
    let [hasEnded, free, printed] = [false, (): void => {}, (): string => ""];
    const start = (): void => {
      if (hasEnded) return free();
      this.hasBegun = true;
      this.#running.set(recording, targets);
      if (targets.length > 0) printed = this.#printed.capture();
      this.send({ type: "start", file, key });
    };
    const recording: RecordedTest = {
      isNamed: targets.length > 0,
      begin() {
        if (!targets.some(({ locks }) => locks.length > 0)) return void start();
        return ride.takeTurn(targets).then((freeing) => {
          free = freeing;
          start();
        });
      },
      end: (outcome) => {
        if (hasEnded) return;
        hasEnded = true;
        this.hasFailure ||= outcome.status === "FAIL" || outcome.status === "ERROR";
        this.#running.delete(recording);
        const output = printed();
        this.send({
          type: "end",
          file,
          key,
          outcome,
          ...(outcome.status !== "PASS" && output && { output }),
        });
        free();
      },
    };
    return recording;
  }

  /** Collects the functions that the file's targets name. */
  plainFunctions(file: string): PlainFunction[] {
    return this.targetsIn(file).flatMap((target) => {
      if (target.type !== "function") return [];
      const { name, binding } = target;
      const check = this.exposed?.[binding];
      const recording = this.collect(file, { path: [name], isFunction: true });
      if (typeof check !== "function") {
        recording.end(notRun(`${name} is not a function once the file has loaded`));
        return [];
      }
      let returned = notRun(`${name} never returned`);
      const body = async (): Promise<void> => void (returned = outcomeOfReturn(await check()));
      const end = (outcome: Outcome): void => recording.end(outcome.status === "PASS" ? returned : outcome);
      return { name, body, recording: { ...recording, end } };
    });
  }

  /** What a pretense model needs to know at this moment. Its steps are of interest only while a check is running. */
  witnessHook(): WitnessHook {
    const timeouts = [...this.#running.values()].flat().map(({ timeoutMs }) => timeoutMs);
    const send = (message: RideMessage): void => void (timeouts.length > 0 && this.send(message));
    return {
      ...(this.plan.seed !== undefined && { seed: this.plan.seed }),
      ...(timeouts.length > 0 && { timeoutMs: Math.min(...timeouts) }),
      sequence: (label) => send({ type: "sequence", label }),
      step: (description) => send({ type: "step", description: description.slice(0, LONGEST_STEP) }),
    };
  }

  loadFailed(file: string, thrown: Thrown): void {
    this.hasFailure = true;
    this.send({ type: "load-failed", file, thrown });
  }

  /** Every check of the file ends in this way. */
  refuse(file: string, outcome: Outcome): void {
    this.send({ type: "refused", file, outcome });
  }

  /** Whether `owner` has these members, which its runner does not document. If not, every check is an ERROR. */
  findsPrivate(runner: string, owner: object, members: string[]): boolean {
    const lost = members.find((member) => !(member in owner));
    if (lost === undefined) return true;
    const message = `this version of ${runner} has no ${lost}, which msdmd relies on: upgrade msdmd, or use an earlier ${runner}`;
    for (const file of this.file ? [this.file] : Object.keys(this.plan.files))
      this.refuse(file, { status: "ERROR", reason: "unsupported", message });
    return false;
  }

  /** An error outside any test. Without a scope it counts against all that the process ran. */
  trouble(thrown: Thrown, scope?: { file: string; path?: string[] }): void {
    this.hasFailure = true;
    this.send({ type: "trouble", thrown, ...scope });
  }

  /** It counts against every test of the runner, unless the framework has blamed one by the end. */
  noteUncaught(thrown: Thrown): void {
    this.#uncaught.push(thrown);
  }

  /** The framework has failed the test that caused an uncaught error, so that error need not count against the others. */
  excuseUncaught(): void {
    this.#uncaught.pop();
  }

  send(message: RideMessage): void {
    const ride = this.#ride();
    this.#sendCollected(ride);
    ride.send(message);
  }

  /** `cutShort` is why the runner did not reach its end. Whatever is recorded afterwards counts as another runner's. */
  close(cutShort?: Thrown): void {
    const isWhole = !cutShort && this.#running.size === 0;
    const { message, frames } = cutShort ??
      this.#uncaught[0] ?? { message: "it never settled, or its process exited", frames: [] };
    // An exit in the middle of a test is that test's fault alone.
    if (cutShort && this.#running.size === 0) this.#uncaught.push(cutShort);
    for (const recording of this.#running.keys())
      recording.end({ status: "ERROR", reason: "crash", message, frames });
    for (const thrown of this.#uncaught.splice(0)) this.trouble(thrown);
    this.#sendCollected(this.#ride());
    if (isWhole) this.send({ type: "runner-ended" });
    this.#opened!.close();
    this.#opened = undefined;
  }

  #sendCollected(ride: Ride): void {
    for (const [file, tests] of this.#unsent) ride.send({ type: "collected", file, tests });
    this.#unsent.clear();
  }

  #ride(): Ride {
    if (this.#opened) return this.#opened;
    this.#opened = Ride.open(newRunnerId(), this.folder)!;
    this.#opened.send({ type: "runner-started", versions: this.versions() });
    return this.#opened;
  }
}

function notRun(message: string): Outcome {
  return { status: "ERROR", reason: "not-run", message };
}
