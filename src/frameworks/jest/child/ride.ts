// Rides along in jest's own command, and in its workers.
import { existsSync, realpathSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { thrownBy } from "../../../child/javascript/runner/failures.js";
import { joinRide } from "../../../child/javascript/runner/join-ride.js";
import { rideListener, type RideTicket } from "../../../child/javascript/runner/listener.js";
import { admitWorkers } from "../../../child/javascript/runner/own-workers.js";
import { JEST } from "../package.js";
import { aroundCommand, jestPackages, overlookCoverage, OWN_WORKERS } from "./internals.js";
import { JestPlugIn } from "./plug-in.js";

interface JestHandover {
  ticket: RideTicket;
  pid: number;
  folder: string;
  testRunners: string[];
}

const HANDOVER = "MSDMD_JEST_HANDOVER";

export function ride(): void {
  const handover = process.env[HANDOVER];
  if (handover) return rideInWorker(JSON.parse(handover) as JestHandover);
  const script = process.argv[1]!;
  const folder =
    isMainThread &&
    existsSync(script) &&
    /^(.*\/jest(?:-cli)?)\/bin\/jest\.js$/.exec(realpathSync(script))?.[1];
  const joined = folder && joinRide(JEST, folder);
  if (!joined) return;
  const { listener, ticket } = joined;
  const plugIn = new JestPlugIn(listener, jestPackages(folder));
  admitWorkers(plugIn.inputs, OWN_WORKERS);
  aroundCommand(plugIn.packages, (runCLI) => async (options, projects) => {
    overlookCoverage(plugIn.packages, plugIn.inputs);
    plugIn.followProjects(() => {
      const testRunners = [...plugIn.testRunners];
      process.env[HANDOVER] = JSON.stringify({
        ticket,
        pid: process.pid,
        folder,
        testRunners,
      } satisfies JestHandover);
    });
    if (!["listTests", "showConfig", "clearCache"].some((flag) => Reflect.get(options, flag)))
      joined.started();
    try {
      const outcome = await runCLI(options, projects);
      if (!plugIn.hasRun) plugIn.inputs.noteLoadedScripts();
      plugIn.conclude(outcome.results);
      joined.finished();
      return outcome;
    } catch (error) {
      listener.send({ type: "trouble", thrown: thrownBy(error, "jest: ") });
      throw error;
    }
  });
}

function rideInWorker({ ticket, pid, folder, testRunners }: JestHandover): void {
  // A process that a test starts inherits the handover too.
  const isOwn = isMainThread
    ? process.ppid === pid && OWN_WORKERS.test(process.argv[1] ?? "")
    : process.pid === pid;
  const listener = isOwn && rideListener(ticket);
  if (!listener) return;
  delete process.env[HANDOVER];
  const plugIn = new JestPlugIn(listener, jestPackages(folder), true);
  for (const testRunner of testRunners) plugIn.follow(testRunner);
}
