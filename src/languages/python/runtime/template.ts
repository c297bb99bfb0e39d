// A Python process that has loaded a test runner and none of the project's code. Each batch is a fork of it.
// child/python/msdmd_child/forking.py is the other side.
import { createServer, type Socket } from "node:net";
import { constants } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { RunContext } from "../../../executor/job.js";
import { adoptProcess, type Launch, newProcessId, spawnProcess } from "../../../executor/process/spawn.js";
import { markOf } from "../../../executor/process/strays.js";
import type { RunningProcess } from "../../../executor/runner.js";
import type { Exit } from "../../../model/execution.js";

const ORPHANED: Exit = { code: null, signal: "the end of its parent process" };
const NEVER_STARTED: Exit = { code: null, signal: "SIGTERM" };

export class Template {
  isRetired = false;
  readonly #process: ReturnType<typeof spawnProcess>;
  /** Each tells a batch that is waiting for its fork that none will come. */
  readonly #waiting = new Set<() => void>();
  #hasEnded = false;
  #running = 0;

  constructor(
    readonly launch: Launch,
    readonly context: RunContext,
  ) {
    const env = { ...launch.env, MSDMD_TEMPLATE: "1" };
    this.#process = spawnProcess({ ...launch, env, extraPipes: 1 }, context.groups);
    void this.#process.ended.then(() => {
      this.#hasEnded = true;
      for (const giveUp of this.#waiting) giveUp();
    });
  }

  /** The batch starts cold if the template has ended, as it does where a fork would differ from a new process. */
  start(launch: Launch): RunningProcess {
    if (this.#hasEnded) return spawnProcess(launch, this.context.groups);
    let batch: RunningProcess | undefined;
    let isKilled = false;
    this.#running++;
    const ended = this.#fork(launch).then((fork) => {
      batch = fork ?? (isKilled ? undefined : spawnProcess(launch, this.context.groups));
      if (isKilled) batch?.kill();
      return batch?.ended ?? NEVER_STARTED;
    });
    return {
      ended: ended.finally(() => {
        if (--this.#running === 0 && this.isRetired) this.#process.kill();
      }),
      kill: () => {
        isKilled = true;
        // With no fork yet, it is the template's own start-up that hangs or is interrupted.
        (batch ?? this.#process).kill();
      },
      output: () => (batch ?? this.#process).output(),
    };
  }

  /** It ends once its batches have. */
  retire(): void {
    this.isRetired = true;
    if (this.#running === 0) this.#process.kill();
  }

  async close(): Promise<void> {
    this.#process.kill();
    await this.#process.ended;
  }

  /** The fork connects twice. The first connection brings its pid and then its wait status, and the second its output. */
  #fork({ env }: Launch): Promise<RunningProcess | undefined> {
    const id = newProcessId();
    const address = join(this.context.scratch, `fork-${id}`);
    const changed = Object.entries(env).filter(([name, value]) => value !== this.launch.env[name]);
    const variables = { ...Object.fromEntries(changed), MSDMD_RIDE: env["MSDMD_RIDE"], [markOf(id)]: "1" };
    const server = createServer().listen(address);
    let giveUp!: () => void;
    return new Promise<RunningProcess | undefined>((resolve) => {
      this.#waiting.add((giveUp = () => resolve(undefined)));
      server.once("connection", (status: Socket) =>
        server.once("connection", (output: Socket) => resolve(this.#adopt(id, status, output))),
      );
      this.#process.pipes[0]!.write(`${JSON.stringify({ address, variables })}\n`);
    }).finally(() => {
      this.#waiting.delete(giveUp);
      server.close();
    });
  }

  async #adopt(id: string, status: Socket, output: Socket): Promise<RunningProcess | undefined> {
    const lines = createInterface(status)[Symbol.asyncIterator]();
    const pid = await lines.next();
    if (pid.done) return undefined;
    const exit = lines.next().then(({ done, value }) => (done ? ORPHANED : exitOf(Number(value))));
    return adoptProcess({ id, pid: Number(pid.value), outputs: [output], exit }, this.context.groups);
  }
}

/** A wait status has the signal in its lowest seven bits, and the exit code in its second byte. */
function exitOf(status: number): Exit {
  const number = status & 0x7f;
  if (number === 0) return { code: status >> 8, signal: null };
  const name = Object.entries(constants.signals).find(([, each]) => each === number)?.[0];
  return { code: null, signal: name ?? `signal ${number}` };
}
