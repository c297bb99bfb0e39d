// Rides along in vitest's own command, whoever started it. A warm process runs that command's tests again and again.
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { type JoinedRide, joinRide } from "../../../languages/javascript/runner/child/join-ride.js";
import { admitWorkers } from "../../../languages/javascript/runner/child/own-workers.js";
import { checkTypes } from "../../../languages/javascript/runner/child/types/check-types.js";
import { VITEST } from "../package.js";
import type { Vitest } from "./api.js";
import { checkServer, closePool, OWN_WORKERS, vitestPrototype } from "./internals.js";
import { isSupported, plugIn } from "./plug-in.js";
import { reportProjects } from "./projects.js";
import { reuseWorker } from "./reused-worker.js";
import { ServedModules } from "./served-modules.js";
import { ServerInputs } from "./server-inputs.js";
import { typedFileOf, typeTestsAmong } from "./type-tests.js";

const LEFT_OUT = "vitest's configuration leaves this file out: see its include and exclude";

export async function rideInCommand(): Promise<void> {
  const script = process.argv[1]!;
  const folder = isMainThread && existsSync(script) && dirname(realpathSync(script)).replace(/\/dist$/, "");
  if (folder && existsSync(join(folder, "vitest.mjs"))) await ride(folder);
}

/** `caller` is a file that is about to use vitest as a library. */
export function rideInCaller(caller: string): Promise<void> {
  return ride(dirname(createRequire(caller).resolve("vitest/package.json")));
}

async function ride(folder: string): Promise<void> {
  const joined = joinRide(VITEST, folder);
  if (!joined) return;
  const server = new ServerInputs(joined.ride);
  admitWorkers(server.inputs, OWN_WORKERS);
  // The command imports the same module later than this, so it finds the change made.
  const prototype = await server.inputs
    .unobserved(() => vitestPrototype(folder))
    .catch((error: unknown) => joined.giveUp(error));
  if (!prototype) return;
  // oxlint-disable-next-line typescript/unbound-method -- It is called on each instance.
  const { start } = prototype;
  prototype.start = async function (this: Vitest, filters = []) {
    const run = (files: string[]): Promise<unknown> => start.call(this, files);
    if (this.mode === "benchmark") return run(filters);
    try {
      checkServer(this);
    } catch (error) {
      joined.giveUp(error);
      return run(filters);
    }
    await joined.start();
    const result = await runBatches(this, { joined, server, folder }, filters, run);
    joined.finish();
    return result;
  };
}

interface VitestRide {
  joined: JoinedRide;
  server: ServerInputs;
  /** The folder of the project's vitest. */
  folder: string;
}

async function runBatches(
  vitest: Vitest,
  { joined, server, folder }: VitestRide,
  filters: string[],
  run: (files: string[]) => Promise<unknown>,
): Promise<unknown> {
  const { ride: current, scratch, order } = joined;
  const file = order?.overlay && order.files.length === 1 && order.files[0];
  const project = file && vitest.projects.find((each) => each.matchesTestGlob(file));
  const socket = project && isSupported(project) ? join(scratch, "s") : undefined;
  const latest = plugIn(vitest, server, folder, { ticket: current.ticket, scratch, socket });
  const modules = new ServedModules(vitest, joined, server);
  if (project && socket) return reuseWorker(vitest, project, { joined, server, modules, socket });

  const ignoreNoFiles = (error: { code?: string }): void => {
    if (!current.selects || error.code !== "VITEST_FILES_NOT_FOUND") throw error;
  };
  for (;;) {
    const files = joined.order?.files ?? filters;
    const typeTests = current.selects ? await typeTestsAmong(vitest, files) : [];
    const toRun = files.filter((each) => !typeTests.some((typed) => typed.file === each));
    Object.assign(latest, { specifications: [], hasFailed: false });
    // With no filter vitest would run every file.
    const result = toRun.length > 0 || !current.selects ? await run(toRun).catch(ignoreNoFiles) : undefined;
    const typed = [...typeTests, ...latest.specifications.map(typedFileOf)];
    const served = new Set(typed.map((each) => each.file));
    for (const each of current.selects ? files : [])
      if (!served.has(each)) current.refuse(each, "not-run", LEFT_OUT);
    if (!modules.servedWholeOverlay()) current.send({ type: "observed", how: "everything" });
    await server.inputs.unobserved(async () => {
      await checkTypes(current, typed, scratch);
      await reportProjects(vitest, folder, current, served);
    });
    const configs = [vitest, ...vitest.projects].map(({ config }) => config);
    // A global tear-down runs only when vitest closes, and its failure must count against the batch.
    if (!order || configs.some(({ globalSetup }) => globalSetup?.length)) return result;
    if (configs.some(keepsWorkers)) await closePool(vitest);
    await joined.nextBatch(latest.hasFailed ? 1 : 0, (next) => !!modules.refresh(next));
  }
}

/** vitest 3 keeps a worker for the next run unless it isolates files in the ordinary way. */
function keepsWorkers({ pool, isolate, poolOptions }: Vitest["config"]): boolean {
  return (
    pool.startsWith("vm") ||
    isolate === false ||
    /"isolate":false|"single\w+":true/.test(JSON.stringify(poolOptions ?? {}))
  );
}
