// The ride that a runner's process or worker reports to. A warm process moves on to a new one with each batch.
import { exposure } from "../../../../child/javascript/exposure.js";
import { Ride } from "../../../../child/javascript/ride.js";
import type { WitnessHook } from "../../../../child/javascript/witness-hook.js";
import type { ErrorReason } from "../../../../model/outcome.js";
import type { PlannedTarget, RideMessage } from "../../../../model/protocol/ride.js";

/** What a runner's own process hands to its workers, so that they can join its ride. */
export interface RideTicket {
  runner: string;
  /** For a warm process this is a link, which msdmd points at each batch's folder in turn. */
  folder: string;
}

export class CurrentRide {
  #ride: Ride;

  /** Undefined where msdmd is not riding along. */
  static open(ticket: RideTicket): CurrentRide | undefined {
    const ride = Ride.open(ticket.runner, ticket.folder);
    return ride && new CurrentRide(ticket, ride);
  }

  private constructor(
    readonly ticket: RideTicket,
    ride: Ride,
  ) {
    this.#ride = ride;
  }

  get top(): string {
    return this.#ride.plan.top;
  }

  /** True where msdmd started the runner: only the tests that a target names run, and no snapshot is written. */
  get selects(): boolean {
    return this.#ride.plan.selects;
  }

  /** The files that have checks. */
  get files(): string[] {
    return Object.keys(this.#ride.plan.files);
  }

  moveToNextBatch(): void {
    this.#ride.close();
    this.#ride = Ride.open(this.ticket.runner, this.ticket.folder)!;
  }

  send(message: RideMessage): void {
    this.#ride.send(message);
  }

  /** Ends every check of the file with this error. */
  refuse(file: string, reason: ErrorReason, message: string): void {
    this.send({ type: "refused", file, outcome: { status: "ERROR", reason, message } });
  }

  plannedIn(file: string): PlannedTarget[] {
    return this.#ride.plan.files[file] ?? [];
  }

  /** The line to append to a test file so that its plain functions run as tests. A user's command gets none. */
  exposureFor(file: string): string {
    const bindings = this.plannedIn(file).flatMap(({ target }) =>
      target.type === "function" ? target.binding : [],
    );
    return this.selects && bindings.length > 0 ? exposure([...new Set(bindings)]) : "";
  }

  /** Waits for the targets' surfaces, and resolves to the function that frees them. */
  takeTurn(targets: PlannedTarget[]): Promise<() => void> {
    return this.#ride.takeTurn(targets);
  }

  modelHook(file: string): WitnessHook {
    const { seed } = this.#ride.plan;
    return {
      ...(seed !== undefined && { seed }),
      timeoutMs: Math.min(...this.plannedIn(file).map((each) => each.timeoutMs)),
      sequence: (label) => this.send({ type: "sequence", label, file }),
      step: (description) => this.send({ type: "step", description: description.slice(0, 2000), file }),
    };
  }
}
