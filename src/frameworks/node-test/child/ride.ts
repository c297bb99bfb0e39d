// Rides along in a process that runs declared tests through node:test, and does nothing in any other.
import { resolve } from "node:path";
import { isMainThread } from "node:worker_threads";
import {
  plannedProgram,
  prepareRideProcess,
  readPlan,
} from "../../../child/javascript/testing/ride-process.js";
import { observeSupervisor } from "../../../child/javascript/testing/supervisor.js";
import { attachToNodeTest } from "./adapter.js";

const ONE_PROCESS = /(?:^| )--(?:experimental-)?test-isolation[= ]none\b/;
const GLOBAL_SET_UP = /--test-global-setup\b/;

interface Snapshots {
  setResolveSnapshotPath(resolve: () => string): void;
}

export function main(): void {
  const runnerFlags = isMainThread && process.execArgv.includes("--test") ? process.execArgv.join(" ") : "";
  const runsAllFiles = ONE_PROCESS.test(runnerFlags);
  const supervised = !runsAllFiles && GLOBAL_SET_UP.test(runnerFlags) && readPlan();
  if (supervised) return observeSupervisor(supervised.top);
  const { plan, file } = runsAllFiles
    ? { plan: readPlan(), file: undefined }
    : (plannedProgram("node:test") ?? {});
  if (!plan) return;
  prepareRideProcess({
    plan,
    file,
    versions: () => ({}),
    attach: (recorder) => attachToNodeTest(recorder, (node) => file ?? resolve(node.entryFile ?? "")),
  });
  // node:test names a snapshot after the main script, which in a plain batch is msdmd's.
  if (file && process.argv[2] === file && plan.files[file]!.some(({ target }) => target.framework)) {
    const { snapshot } = process.getBuiltinModule("node:test") as { snapshot?: Snapshots };
    snapshot?.setResolveSnapshotPath(() => `${file}.snapshot`);
  }
}
