// How a runner's own process takes up the ride that it was started in.
import { readFileSync } from "node:fs";
import type { RunnerPackage } from "./runner-package.js";
import { newRunnerId } from "../ride.js";
import { type RunnerListener, rideListener, type RideTicket } from "./listener.js";

export interface JoinedRide {
  listener: RunnerListener;
  ticket: RideTicket;
  /** Call it once the runner turns out to be running tests, and not listing them or printing its help. */
  started(): void;
  /** Call it once the runner has its results. An error before the process exits still counts against them. */
  finished(): void;
}

/** `folder` is that of the runner's package. Undefined where there is no ride, or the version is not supported. */
export function joinRide({ name, oldest, newest }: RunnerPackage, folder: string): JoinedRide | undefined {
  const ticket = { runner: newRunnerId(), folder: process.env["MSDMD_RIDE"] ?? "" };
  // A runner that one of the tests starts is part of that test, and must be left as it is.
  delete process.env["MSDMD_RIDE"];
  const { version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as { version: string };
  const listener =
    parseInt(version) >= oldest && parseInt(version) <= newest ? rideListener(ticket) : undefined;
  if (!listener) return undefined;
  let hasCrashed = false;
  process.on(
    "uncaughtExceptionMonitor",
    () => (hasCrashed ||= process.listenerCount("uncaughtException") === 0),
  );
  return {
    listener,
    ticket,
    started: () => listener.send({ type: "runner-started", versions: { [name]: version } }),
    finished: () => void process.once("exit", () => hasCrashed || listener.send({ type: "runner-ended" })),
  };
}
