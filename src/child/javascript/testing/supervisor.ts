// Watches a runner's own process where workers run the tests. What it reads, such as a configuration or a global
// set-up, steers those workers, and so counts against every test.
import type { Observation } from "../../../model/protocol/ride.js";
import { callersOf, isProjectFile } from "../callers.js";
import { observeWithModules } from "../loaded-modules.js";
import { Ride } from "../ride.js";

const DEEPEST_CALLER = 30;

export function observeSupervisor(top: string): void {
  const ride = Ride.open("")!;
  const noteLastModules = observeWithModules(top, (observation) => {
    if (steersWorkers(top, observation)) ride.send(observation);
  });
  process.on("exit", noteLastModules);
}

/** To be asked as the observation is made. The runner's own search for test files and its start of workers do not count. */
export function steersWorkers(top: string, { how }: Observation): boolean {
  return how === "read" || callersOf(steersWorkers, DEEPEST_CALLER).some((file) => isProjectFile(top, file));
}
