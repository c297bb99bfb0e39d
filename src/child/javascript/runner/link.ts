// The listener in a process that msdmd started for one file's checks. It speaks to msdmd on the private channel.
import type { ChildMessage } from "../../../model/protocol/child.js";
import type { PlannedTarget, RideMessage } from "../../../model/protocol/ride.js";
import { writeLine } from "../wire.js";
import type { WitnessHook } from "../witness-hook.js";
import { thrownBy } from "./failures.js";
import { Leftovers } from "./leftovers.js";
import type { RunnerListener } from "./listener.js";
import type { RunnerRequest } from "./request.js";
import { CheckTally } from "./tally.js";

export const CHANNEL = 3;

export class Link implements RunnerListener {
  readonly selects = true;
  readonly top: string;
  /** A check left a timer or a request behind that was not waited for. */
  hasLeftovers = false;
  /** The file has loaded, so whatever reads it now is a check. */
  isTesting = false;
  #tally!: CheckTally;
  #leftovers!: Leftovers;

  constructor(
    public request: RunnerRequest,
    readonly descriptor: number,
  ) {
    this.top = request.top;
    this.begin(request);
    // Output that Node queued would fill memory, and be lost in a kill.
    for (const stream of [process.stdout, process.stderr])
      (stream as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(true);
  }

  /** Turns to the next request, in a process that stays warm. */
  begin(request: RunnerRequest): void {
    this.request = request;
    this.isTesting = false;
    this.#tally = new CheckTally(request.targets, this.write);
    this.#leftovers = new Leftovers();
  }

  readonly write = (message: ChildMessage): void => writeLine(this.descriptor, this.request.token, message);

  readonly send = (message: RideMessage): void => {
    if (message.type === "collected") {
      this.isTesting = true;
      this.#tally.collect(message.tests);
    } else if (message.type === "end") this.#tally.end(message.key, message.outcome);
    else if (message.type === "start") {
      this.#tally.start(message.key);
      this.#leftovers.watch();
    } else if (message.type === "refused")
      for (const { key } of this.request.targets) this.write({ type: "end", key, outcome: message.outcome });
    else if (
      message.type !== "runner-started" &&
      message.type !== "runner-ended" &&
      message.type !== "expected" &&
      message.type !== "waiting"
    )
      this.write(message);
  };

  /** msdmd holds the surfaces and the deadlines itself. */
  plannedIn(): PlannedTarget[] {
    return this.request.targets.map(({ target }) => ({ target, locks: [], timeoutMs: Infinity }));
  }

  async takeTurn(): Promise<() => void> {
    return () => {};
  }

  modelHook(): WitnessHook {
    const { seed, timeoutMs } = this.request;
    return {
      ...(seed !== undefined && { seed }),
      ...(timeoutMs !== undefined && { timeoutMs }),
      sequence: (label) => this.write({ type: "sequence", label }),
      step: (description) => this.write({ type: "step", description: description.slice(0, 2000) }),
    };
  }

  async finishFile(): Promise<void> {
    const tally = this.#tally;
    tally.close();
    this.hasLeftovers = !(await this.#leftovers.finish(tally.hasPass ? this.request.lingerMs : 0));
    // The file may run again, in another of the runner's projects.
    this.begin(this.request);
  }

  /** Both runners can be told to overlook these, and both do once the test has a listener of its own. */
  reportStrayErrors(): void {
    const report = (context: string) => (error: unknown) =>
      this.write({ type: "trouble", thrown: thrownBy(error, context) });
    process.on("uncaughtException", report("uncaught exception: "));
    process.on("unhandledRejection", report("a rejection that nobody awaited: "));
  }
}
