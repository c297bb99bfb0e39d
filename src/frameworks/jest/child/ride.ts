// Rides along in jest's own command and its workers, whoever started it. A warm process runs that command again and again.
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { isMainThread } from "node:worker_threads";
import { CurrentRide, type RideTicket } from "../../../languages/javascript/runner/child/current-ride.js";
import { thrownBy } from "../../../languages/javascript/runner/child/failures.js";
import { type JoinedRide, joinRide } from "../../../languages/javascript/runner/child/join-ride.js";
import { admitWorkers } from "../../../languages/javascript/runner/child/own-workers.js";
import { checkTypes } from "../../../languages/javascript/runner/child/types/check-types.js";
import { JEST } from "../package.js";
import {
  aroundCommand,
  forgetCompiled,
  jestPackages,
  overlookCoverage,
  OWN_WORKERS,
  type RunCli,
} from "./internals.js";
import { hasDrained, watchLeftovers } from "./leftovers.js";
import { JestPlugIn } from "./plug-in.js";
import { reportProjects } from "./projects.js";

interface JestHandover {
  ticket: RideTicket;
  pid: number;
  folder: string;
  testRunners: string[];
}

const HANDOVER = "MSDMD_JEST_HANDOVER";
const RUNS_NO_TESTS = ["listTests", "showConfig", "clearCache"];

export function rideInCommand(): void {
  const script = process.argv[1]!;
  const folder =
    isMainThread &&
    existsSync(script) &&
    /^(.*\/jest(?:-cli)?)\/bin\/jest\.js$/.exec(realpathSync(script))?.[1];
  if (folder) ride(folder);
}

/** `caller` is a file that is about to use jest as a library. */
export function rideInCaller(caller: string): void {
  ride(dirname(createRequire(caller).resolve("jest/package.json")));
}

function ride(folder: string): void {
  const joined = joinRide(JEST, folder);
  if (!joined) return;
  try {
    plugInto(joined, folder);
  } catch (error) {
    joined.giveUp(error);
  }
}

function plugInto(joined: JoinedRide, folder: string): void {
  const plugIn = new JestPlugIn(joined.ride, jestPackages(folder));
  admitWorkers(plugIn.inputs, OWN_WORKERS);
  overlookCoverage(plugIn.packages, plugIn.inputs);
  plugIn.followProjects(async (project) => {
    const { ticket } = joined.ride;
    const testRunners = [...plugIn.testRunners];
    process.env[HANDOVER] = JSON.stringify({
      ticket,
      pid: process.pid,
      folder,
      testRunners,
    } satisfies JestHandover);
    if (plugIn.hasRun) await forgetCompiled(plugIn.packages, project);
  });
  aroundCommand(plugIn.packages, (runCLI) => async (options, projects) => {
    if (RUNS_NO_TESTS.some((flag) => Reflect.get(options, flag))) return runCLI(options, projects);
    await joined.start();
    try {
      const outcome = await runBatches(joined, plugIn, runCLI, [options, projects]);
      joined.finish();
      return outcome;
    } catch (error) {
      joined.ride.send({ type: "trouble", thrown: thrownBy(error, "jest: ") });
      throw error;
    }
  });
}

async function runBatches(
  joined: JoinedRide,
  plugIn: JestPlugIn,
  runCLI: RunCli,
  [options, projects]: Parameters<RunCli>,
): ReturnType<RunCli> {
  const { ride: current } = joined;
  const hasLeftovers = joined.order && watchLeftovers();
  // A transformer may keep a file's text, with or without the line that hands over its functions.
  const exposes = (): boolean => current.files.some((file) => current.exposureFor(file));
  for (;;) {
    const own = { ...options, ...(joined.order && { _: joined.order.files }) };
    const outcome = await runCLI(own, projects);
    plugIn.conclude(outcome.results);
    const ran = new Set(outcome.results.testResults.map(({ testFilePath }) => testFilePath));
    await plugIn.inputs.unobserved(async () => {
      await checkTypes(
        current,
        [...ran].map((file) => ({ file })),
        joined.scratch,
      );
      await reportProjects(plugIn, ran, [own, projects]);
    });
    if (!current.selects) return outcome;
    // jest would wait for ever for what a test left open.
    if (!(await hasDrained(outcome.globalConfig.forceExit)))
      return { ...outcome, globalConfig: { ...outcome.globalConfig, forceExit: true } };
    if (!hasLeftovers || hasLeftovers() || exposes()) return outcome;
    await joined.nextBatch(
      outcome.results.success ? 0 : 1,
      (next) => !exposes() && !!plugIn.shared.renew(next),
    );
  }
}

export function rideInWorker(): void {
  const { ticket, pid, folder, testRunners } = JSON.parse(process.env[HANDOVER]!) as JestHandover;
  // A process that a test starts inherits the handover too.
  const isOwn = isMainThread
    ? process.ppid === pid && OWN_WORKERS.test(process.argv[1] ?? "")
    : process.pid === pid;
  const current = isOwn && CurrentRide.open(ticket);
  if (!current) return;
  delete process.env[HANDOVER];
  const plugIn = new JestPlugIn(current, jestPackages(folder), true);
  for (const testRunner of testRunners) plugIn.follow(testRunner);
}
