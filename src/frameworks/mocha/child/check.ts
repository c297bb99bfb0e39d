// Prepares a process of mocha that runs one file's checks.
import { CHANNEL, handOver } from "../../../child/javascript/channel.js";
import { prepareCheckProcess } from "../../../child/javascript/testing/check-process.js";
import { attachToMocha } from "./adapter.js";
import { mochaOf, onRestart } from "./internals.js";

export function main(): void {
  const { mocha } = mochaOf(process.argv[1])!;
  onRestart(process.execArgv, (options) => ({
    ...options,
    stdio: [0, 1, 2, CHANNEL],
    env: { ...process.env, ...handOver() },
  }));
  prepareCheckProcess((recorder) =>
    attachToMocha(mocha, { recorder, hasLocks: false, plainFunctions: () => recorder.plainFunctions() }),
  );
}
