// Rides along in a process that runs declared tests through tap, and does nothing in any other.
import { plannedProgram, prepareRideProcess } from "../../../child/javascript/testing/ride-process.js";
import { attachToTap } from "./adapter.js";

export function main(): void {
  const program = plannedProgram("tap");
  // Where msdmd has Node's runner start the files, tap behaves as it does when each is run by hand.
  if (program?.plan.selects) delete process.env["NODE_TEST_CONTEXT"];
  if (program)
    prepareRideProcess({
      ...program,
      versions: () => ({}),
      attach: (recorder) => attachToTap(recorder, program.file),
    });
}
