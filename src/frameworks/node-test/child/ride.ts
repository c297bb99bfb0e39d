// Rides along in a process that runs declared tests through node:test, and does nothing in any other.
import { resolve } from "node:path";
import {
  plannedProgram,
  prepareRideProcess,
  readPlan,
} from "../../../child/javascript/testing/ride-process.js";
import { attachToNodeTest } from "./adapter.js";

const ONE_PROCESS = /(?:^| )--(?:experimental-)?test-isolation[= ]none\b/;

export function main(): void {
  const runsAllFiles = process.execArgv.includes("--test") && ONE_PROCESS.test(process.execArgv.join(" "));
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
}
