// Rides along in a process of mocha, and does nothing in any other.
import { mainScript, prepareRideProcess, readPlan } from "../../../child/javascript/testing/ride-process.js";
import { attachToMocha } from "./adapter.js";
import type * as Attribution from "./attribution.js";
import { concernsOtherFiles } from "./file-kinds.js";
import { mochaOf, onRestart } from "./internals.js";

/** `loadAttribution` brings in a parser, which no other Node process should pay for. */
export function main(loadAttribution: () => typeof Attribution): void {
  const script = mainScript();
  const plan = script?.includes("/mocha/") ? readPlan() : undefined;
  const program = plan && mochaOf(script);
  if (!plan || !program) return;
  if (plan.selects && process.execArgv.length > 0) onRestart(process.execArgv);
  const loaded: string[] = [];
  const hasLocks = Object.values(plan.files).some((targets) => targets.some(({ locks }) => locks.length > 0));
  prepareRideProcess({
    plan,
    maySupervise: !program.isWorker,
    versions: () => ({ mocha: program.version }),
    attach: (recorder, endRun) =>
      attachToMocha(program.mocha, {
        recorder,
        hasLocks,
        onLoaded: (file) => void (concernsOtherFiles(file) || loaded.push(file)),
        onRunEnd: () => void (program.isWorker && endRun()),
      }),
    attribute: (observations) => loadAttribution().attribute(observations, loaded),
  });
}
