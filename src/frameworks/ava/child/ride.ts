// Rides along in AVA and its workers, and does nothing anywhere else.
import { readPlan, prepareRideProcess } from "../../../child/javascript/testing/ride-process.js";
import { observeSupervisor } from "../../../child/javascript/testing/supervisor.js";
import { attachToAva } from "./adapter.js";
import { avaWorker, isAvasCommand } from "./internals.js";

export function main(): void {
  const supervised = isAvasCommand() && readPlan();
  if (supervised) return observeSupervisor(supervised.top);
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
