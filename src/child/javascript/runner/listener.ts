// Whoever hears what a runner's adapter has to say: msdmd riding along, or msdmd as the parent of this process.
import type { CollectedTest, PlannedTarget, RideMessage } from "../../../model/protocol/ride.js";
import { Ride } from "../ride.js";
import type { WitnessHook } from "../witness-hook.js";

export interface RunnerListener {
  readonly top: string;
  /** msdmd started the runner, so only the tests that a target names run, and no snapshot is written. */
  readonly selects: boolean;
  send(this: void, message: RideMessage): void;
  /** What the checks in this file name. */
  plannedIn(file: string): PlannedTarget[];
  /** Waits for the targets' surfaces, and resolves to the function that frees them. */
  takeTurn(targets: PlannedTarget[]): Promise<() => void>;
  modelHook(file: string): WitnessHook;
  /** The runner is through a file, whose modules and environment are still there. */
  finishFile(): Promise<void>;
}

/** What a runner's own process hands to its workers, so that they can join its ride. */
export interface RideTicket {
  runner: string;
  folder: string;
}

export type Sighting = Pick<CollectedTest, "path" | "template" | "body">;

export function rideListener({ runner, folder }: RideTicket): RunnerListener | undefined {
  const ride = Ride.open(runner, folder);
  if (!ride) return undefined;
  const { top, selects, files, seed } = ride.plan;
  return {
    top,
    selects,
    send: ride.send,
    plannedIn: (file) => files[file] ?? [],
    takeTurn: (targets) => ride.takeTurn(targets),
    modelHook: (file) => ({
      ...(seed !== undefined && { seed }),
      ...(files[file] && { timeoutMs: Math.min(...files[file].map((each) => each.timeoutMs)) }),
      sequence() {},
      step() {},
    }),
    async finishFile() {},
  };
}
