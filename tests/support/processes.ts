// Asks about processes that a test's project started.
import { spawnSync } from "node:child_process";
import { systemProgram } from "./toolchains.js";

/** One that has ended, and that nobody has waited for yet, is not running. */
export function isRunning(pid: number) {
  return /^[^Z\s]/.test(
    spawnSync(systemProgram("ps", "procps"), ["-o", "stat=", "-p", String(pid)], {
      encoding: "utf8",
    }).stdout.trim(),
  );
}
