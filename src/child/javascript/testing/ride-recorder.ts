// Records the tests of a runner that msdmd rides along in, by model/protocol/ride.ts.
import type { CallTarget } from "../../../model/graph.js";
import type { Outcome, Thrown } from "../../../model/outcome.js";
import type { CollectedTest, RideMessage, RidePlan } from "../../../model/protocol/ride.js";
import { newRunnerId, Ride } from "../ride.js";
import type { Recorder, RecordedTest, Registered } from "./adapter.js";
import { Printed } from "./printed.js";

/** It says nothing until the framework shows itself, since the process may turn out to be another runner's. */
export class RideRecorder implements Recorder {
  readonly selects: boolean;
  /** Whether the framework has failed a test, and so has a reason to exit with a code. */
  hasFailure = false;
  hasBegun = false;
  readonly #folder = process.env["MSDMD_RIDE"];
  readonly #unsent = new Map<string, CollectedTest[]>();
  readonly #counts = new Map<string, number>();
  readonly #running = new Set<RecordedTest>();
  readonly #uncaught: Thrown[] = [];
  readonly #printed = new Printed();
  #opened: Ride | undefined;

  constructor(
    readonly plan: RidePlan,
    readonly versions: () => Record<string, string>,
  ) {
    this.selects = plan.selects;
  }

  get isOpen(): boolean {
    return this.#opened !== undefined;
  }

  targetsIn(file: string): CallTarget[] {
    return this.plan.files[file]?.map(({ target }) => target) ?? [];
  }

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
      this.#running.add(recording);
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

  loadFailed(file: string, thrown: Thrown): void {
    this.hasFailure = true;
    this.send({ type: "load-failed", file, thrown });
  }

  refuse(file: string, outcome: Outcome): void {
    this.send({ type: "refused", file, outcome });
  }

  trouble(thrown: Thrown, scope?: { file: string; path?: string[] }): void {
    this.hasFailure = true;
    this.send({ type: "trouble", thrown, ...scope });
  }

  /** It counts against every test of the runner, unless the framework has blamed one by the end. */
  noteUncaught(thrown: Thrown): void {
    this.#uncaught.push(thrown);
  }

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
    const { message, frames } = cutShort ?? this.#uncaught[0] ?? { message: "it never settled", frames: [] };
    // An exit in the middle of a test is that test's fault alone.
    if (cutShort && this.#running.size === 0) this.#uncaught.push(cutShort);
    for (const recording of this.#running)
      recording.end({ status: "ERROR", reason: "crash", message, frames });
    for (const thrown of this.#uncaught.splice(0)) this.trouble(thrown);
    this.#sendCollected(this.#ride());
    if (isWhole) this.send({ type: "runner-ended" });
    this.#opened = undefined;
  }

  #sendCollected(ride: Ride): void {
    for (const [file, tests] of this.#unsent) ride.send({ type: "collected", file, tests });
    this.#unsent.clear();
  }

  #ride(): Ride {
    if (this.#opened) return this.#opened;
    this.#opened = Ride.open(newRunnerId(), this.#folder)!;
    this.#opened.send({ type: "runner-started", versions: this.versions() });
    return this.#opened;
  }
}
