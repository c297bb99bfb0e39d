// Runs `mutation.build` in a scratch copy.
import type { Pool } from "../../executor/pool.js";
import { type Launch, spawnProcess } from "../../executor/process/spawn.js";
import { afterPatiently } from "../../executor/process/timers.js";
import type { Outcome } from "../../model/outcome.js";

const LONGEST_BUILD_MS = 3_600_000;

/** Resolves to what the checks get in place of a result, where the build fails. */
export async function build(
  command: string,
  where: Pick<Launch, "cwd" | "env">,
  limitMs: number,
  { groups, signal }: Pool,
): Promise<Outcome | undefined> {
  signal.throwIfAborted();
  const child = spawnProcess({ command: "/bin/sh", args: ["-c", command], ...where }, groups);
  const kill = (): void => child.kill();
  const cancel = afterPatiently(Math.min(limitMs, LONGEST_BUILD_MS), kill);
  signal.addEventListener("abort", kill);
  const { code } = await child.ended;
  cancel();
  signal.removeEventListener("abort", kill);
  const message = `"mutation.build" failed: ${child.output().trim().slice(-500)}`;
  return code === 0 ? undefined : { status: "ERROR", reason: code === null ? "timeout" : "load", message };
}
