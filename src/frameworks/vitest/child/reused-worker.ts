// Runs the batches that have an overlay in one worker, which takes milliseconds where a new worker takes hundreds.
// vitest is given the test file many times over. Before each turn the worker asks this process for the next batch.
import type { Socket } from "node:net";
import type { JoinedRide } from "../../../languages/javascript/runner/child/join-ride.js";
import { MOST_BATCHES } from "../../../languages/javascript/runner/child/order.js";
import type { Vitest, VitestProject } from "./api.js";
import { dropOtherReporters } from "./internals.js";
import { reportUnhandled } from "./plug-in.js";
import type { ServedModules } from "./served-modules.js";
import type { ServerInputs } from "./server-inputs.js";

interface ReusedWorkerParts {
  joined: JoinedRide;
  server: ServerInputs;
  modules: ServedModules;
  /** The path at which the worker asks. */
  socket: string;
}

/** The settings under which each version of vitest runs all files in one worker. */
const ONE_WORKER = {
  isolate: false,
  maxWorkers: 1,
  poolOptions: {
    forks: { singleFork: true, isolate: false },
    threads: { singleThread: true, isolate: false },
  },
};

/** Resolves only if the worker dies, since msdmd ends the process before the turns run out. */
export async function reuseWorker(
  vitest: Vitest,
  project: VitestProject,
  { joined, server, modules, socket }: ReusedWorkerParts,
): Promise<unknown> {
  for (const { config } of [vitest, project]) Object.assign(config, ONE_WORKER);
  dropOtherReporters(vitest);
  const answer = async (worker: Socket): Promise<void> => {
    let dropped: string[] | undefined;
    reportUnhandled(server, vitest.state.getUnhandledErrors());
    if (!modules.servedWholeOverlay()) joined.ride.send({ type: "observed", how: "everything" });
    await joined.nextBatch(0, (order) => !!(dropped = modules.refresh(order)));
    worker.write(`${JSON.stringify(dropped)}\n`);
  };
  process
    .getBuiltinModule("node:net")
    .createServer((worker) => worker.on("error", () => {}).on("data", () => void answer(worker)))
    .listen(socket)
    .unref();
  const file = joined.order!.files[0]!;
  return vitest.runTestSpecifications(
    Array.from({ length: MOST_BATCHES + 1 }, () => project.createSpecification(file)),
  );
}
