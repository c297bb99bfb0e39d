// Rides along in a worker of AVA, and does nothing anywhere else.
import { readPlan, prepareRideProcess } from "../../../child/javascript/testing/ride-process.js";
import { attachToAva } from "./adapter.js";
import { avaWorker } from "./internals.js";

export function main(): void {
  const worker = avaWorker();
  const plan = worker && readPlan(worker.file);
  if (!worker || !plan) return;
  prepareRideProcess({
    plan,
    file: worker.file,
    versions: () => ({ ava: worker.version }),
    attach: (recorder) => attachToAva(worker.runnerClass().prototype, recorder),
  });
}
