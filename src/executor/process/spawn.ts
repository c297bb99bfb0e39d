// A process that leads its own group and has a capped log. Spawned or forked, it looks the same.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Duplex, Readable } from "node:stream";
import type { Exit } from "../../model/execution.js";
import type { RunningProcess } from "../runner.js";
import { CappedLog } from "./capped-log.js";
import type { Groups } from "./groups.js";
import { groupOf, markOf } from "./strays.js";
import { within } from "./timers.js";

/** How long to wait for pipes that a process outside the group still holds. */
const DRAIN_MS = 250;

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** How many pipes to open from descriptor 3 up, through which a warm process takes its orders. */
  extraPipes?: number;
}

export interface ProcessParts {
  /** Its environment holds `markOf(id)`, by which its strays are found. */
  id: string;
  /** Undefined where it could not be started. */
  pid: number | undefined;
  outputs: Readable[];
  exit: Promise<Exit>;
}

/** Its stdin is empty. */
export function spawnProcess(
  { command, args, cwd, env, extraPipes = 0 }: Launch,
  groups: Groups,
): RunningProcess & { pipes: Duplex[] } {
  const id = newProcessId();
  const child = spawn(command, args, {
    cwd,
    env: { ...env, [markOf(id)]: "1", [markOf(groups.id)]: "1" },
    detached: true,
    stdio: ["ignore", ...Array<"pipe">(2 + extraPipes).fill("pipe")],
  });
  let failure = "";
  const exit = new Promise<Exit>((resolve) => {
    child.once("exit", (code, signal) => resolve({ code, signal }));
    child.once("error", ({ message }) => {
      failure = `${message}\n`;
      resolve({ code: 127, signal: null });
    });
  });
  const [, stdout, stderr, ...pipes] = child.stdio as unknown as Duplex[];
  const running = adoptProcess({ id, pid: child.pid, outputs: [stdout!, stderr!], exit }, groups);
  for (const pipe of pipes) pipe.on("error", () => {});
  void running.ended.then(() => pipes.forEach((pipe) => pipe.destroy()));
  return { ...running, output: () => failure + running.output(), pipes };
}

/** Takes charge of a process that leads its own group. It has `ended` once that group is empty and its output is read. */
export function adoptProcess({ id, pid, outputs, exit }: ProcessParts, groups: Groups): RunningProcess {
  if (pid !== undefined) groups.add(pid);
  const log = new CappedLog();
  const closed = Promise.all(
    outputs.map(
      (stream) =>
        stream.destroyed || new Promise((resolve) => stream.on("error", () => {}).once("close", resolve)),
    ),
  );
  for (const output of outputs) output.on("data", (chunk: Buffer) => log.write(chunk)).resume();
  let groupEnded: Promise<void> | undefined;
  let wasKilled = false;
  const endGroup = (): Promise<void> =>
    (groupEnded ??= pid === undefined ? Promise.resolve() : groups.end(pid));
  const ended = exit.then(async (how) => {
    await endGroup();
    // Looking at every process after every check would be slow. Those that this misses are found when the run ends.
    if (pid !== undefined) groups.endStrays(id, (each) => (wasKilled || each > pid) && groupOf(each) !== pid);
    await within(DRAIN_MS, closed);
    for (const output of outputs) output.destroy();
    return how;
  });
  const kill = (): void => {
    wasKilled = true;
    void endGroup();
  };
  return { ended, kill, output: () => log.text() };
}

export function newProcessId(): string {
  return randomBytes(8).toString("hex");
}
