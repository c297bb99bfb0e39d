// A process that leads its own group, with a private channel and a capped log; spawned or forked, it looks the same.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Duplex, Readable } from "node:stream";
import type { Exit } from "../../model/execution.js";
import type { ChildMessage } from "../../model/protocol/child.js";
import { CappedLog } from "./capped-log.js";
import type { Groups } from "./groups.js";
import { onLines } from "./lines.js";
import { groupOf, markOf } from "./strays.js";

/** How long to wait for pipes that a process outside the group still holds. */
const DRAIN_MS = 250;

export interface ChildParts {
  /** Names the child in its environment; unlike the token, no secret. */
  id: string;
  token: string;
  /** Undefined where it could not be started. */
  pid: number | undefined;
  channel: Duplex;
  outputs: Readable[];
  exit: Promise<Exit>;
}

export class Child {
  readonly token: string;
  readonly log = new CappedLog();
  /** Settles once the process has ended, its group is empty and all that it said has been heard. */
  readonly ended: Promise<Exit>;
  readonly #parts: ChildParts;
  readonly #groups: Groups;
  readonly #listeners = new Set<(message: ChildMessage) => void>();
  #groupEnded: Promise<void> | undefined;

  constructor(parts: ChildParts, groups: Groups) {
    const { pid, channel, outputs, token } = parts;
    [this.#parts, this.#groups, this.token] = [parts, groups, token];
    if (pid !== undefined) groups.add(pid);
    const streams = [channel, ...outputs];
    const closed = Promise.all(
      streams.map(
        (stream) =>
          stream.destroyed || new Promise((resolve) => stream.on("error", () => {}).once("close", resolve)),
      ),
    );
    for (const output of outputs) output.on("data", (chunk: Buffer) => this.log.write(chunk)).resume();
    onLines(channel, (line) => this.#hear(line));
    channel.resume();
    this.ended = parts.exit.then(async (exit) => {
      await this.#endGroup();
      // Looking at every process after every check would be slow. Those that this misses are found when the run ends.
      if (pid !== undefined) groups.endStrays(parts.id, (each) => each > pid && groupOf(each) !== pid);
      await within(DRAIN_MS, closed);
      for (const stream of streams) stream.destroy();
      return exit;
    });
  }

  send(message: object): void {
    if (this.#parts.channel.writable) this.#parts.channel.write(`${JSON.stringify(message)}\n`);
  }

  /** Returns the function that stops listening. */
  listen(listener: (message: ChildMessage) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async kill(): Promise<void> {
    if (this.#groupEnded) return this.#groupEnded;
    await this.#endGroup();
    const { id, pid } = this.#parts;
    this.#groups.endStrays(id, (each) => groupOf(each) !== pid);
  }

  #endGroup(): Promise<void> {
    const { pid } = this.#parts;
    return (this.#groupEnded ??= pid === undefined ? Promise.resolve() : this.#groups.end(pid));
  }

  #hear(line: string): void {
    const start = line.indexOf(this.token);
    if (start < 0) return;
    let message: ChildMessage;
    try {
      message = JSON.parse(line.slice(start + this.token.length)) as ChildMessage;
    } catch {
      message = {
        type: "trouble",
        thrown: { message: "something else wrote to msdmd's private channel", frames: [] },
      };
    }
    for (const listener of this.#listeners) listener(message);
  }
}

export function newIdentity(): Pick<ChildParts, "id" | "token"> {
  const random = randomBytes(24).toString("hex");
  return { id: random.slice(0, 16), token: random.slice(16) };
}

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Pipes beyond the channel, from descriptor 4 up. */
  extraPipes?: number;
}

/** The channel is the child's descriptor 3, and its stdin is empty. */
export function spawnChild(
  { command, args, cwd, env, extraPipes = 0 }: Launch,
  groups: Groups,
): { child: Child; pipes: Duplex[] } {
  const identity = newIdentity();
  const spawned = spawn(command, args, {
    cwd,
    env: { ...env, [markOf(identity.id)]: "1", [markOf(groups.id)]: "1" },
    detached: true,
    stdio: ["ignore", ...Array<"pipe">(3 + extraPipes).fill("pipe")],
  });
  const exit = new Promise<Exit>((resolve) => {
    spawned.once("exit", (code, signal) => resolve({ code, signal }));
    spawned.once("error", (error) => {
      child.log.write(Buffer.from(`${error.message}\n`));
      resolve({ code: 127, signal: null });
    });
  });
  const [, stdout, stderr, channel, ...pipes] = spawned.stdio as unknown as Duplex[];
  const child = new Child(
    { ...identity, pid: spawned.pid, channel: channel!, outputs: [stdout!, stderr!], exit },
    groups,
  );
  for (const pipe of pipes) pipe.on("error", () => {});
  void child.ended.then(() => pipes.forEach((pipe) => pipe.destroy()));
  return { child, pipes };
}

/** A timer that lets waiting input be read first, so that a busy msdmd never blames a punctual child. */
export function afterPatiently(milliseconds: number, action: () => void): () => void {
  let immediate: NodeJS.Immediate | undefined;
  const timer = setTimeout(() => (immediate = setImmediate(action)), Math.min(milliseconds, 2 ** 31 - 1));
  return () => {
    clearTimeout(timer);
    clearImmediate(immediate);
  };
}

function within(milliseconds: number, promise: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const cancel = afterPatiently(milliseconds, resolve);
    void promise.then(() => {
      cancel();
      resolve();
    });
  });
}
