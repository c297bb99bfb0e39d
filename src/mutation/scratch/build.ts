// Runs `mutation.build` in a scratch copy.
import type { Pool } from "../../executor/pool.js";
import { afterPatiently, type Launch, spawnChild } from "../../executor/process/child.js";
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
  const { child } = spawnChild({ command: "/bin/sh", args: ["-c", command], ...where }, groups);
  const kill = (): void => void child.kill();
  const cancel = afterPatiently(Math.min(limitMs, LONGEST_BUILD_MS), kill);
  signal.addEventListener("abort", kill);
  const { code } = await child.ended;
  cancel();
  signal.removeEventListener("abort", kill);
  const message = `"mutation.build" failed: ${child.log.text().trim().slice(-500)}`;
  return code === 0 ? undefined : { status: "ERROR", reason: code === null ? "timeout" : "load", message };
}
