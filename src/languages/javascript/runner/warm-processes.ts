// Keeps a runner's processes alive between batches. A batch in one writes the same events as a batch in a new process.
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { RunContext } from "../../../executor/job.js";
import { type Launch, spawnProcess } from "../../../executor/process/spawn.js";
import type { RunningProcess } from "../../../executor/runner.js";
import type { Exit } from "../../../model/execution.js";
import { type BatchOrder, MOST_BATCHES, WARM_FOLDER, type WarmReply } from "./child/order.js";

type NewBatch = Omit<BatchOrder, "changed">;

/** Each holds a runner and its worker, which take some hundreds of megabytes. */
const MOST_IDLE = 4;
/** Well within the part of a process's output that is kept whole. */
const MOST_OUTPUT = 64 * 1024;
/** Events after which a process may hold state that no changed file announces, or a test's own child process. */
const SIDE_EFFECT = /"type":"trouble"|"how":"everything"/;

export class WarmProcesses {
  readonly #all = new Set<WarmProcess>();
  /** The one that was used last comes last. */
  readonly #idle: WarmProcess[] = [];

  constructor(readonly context: RunContext) {}

  /** `launch` would run the batch in a cold process. */
  async start(launch: Launch, batch: NewBatch): Promise<RunningProcess> {
    const { MSDMD_RIDE: ride, ...env } = launch.env;
    // A process that takes overlays serves one test file.
    const key = JSON.stringify([env, batch.overlay && batch.files]);
    const at = this.#idle.findLastIndex((each) => each.key === key);
    const warm = at < 0 ? this.#spawn(key, launch) : this.#idle.splice(at, 1)[0]!;
    const earlierOutput = warm.process.output().length;
    warm.order(ride!, batch);
    if (at >= 0 && !(await warm.nextReply())) return this.start(launch, batch);
    return {
      ended: this.#finish(warm, ride!, batch),
      kill: warm.process.kill,
      output: () => warm.process.output().slice(earlierOutput),
    };
  }

  /** The files are absolute. */
  invalidate(files: string[]): void {
    for (const { changed } of this.#all) for (const file of files) changed.add(file);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((warm) => warm.end()));
  }

  #spawn(key: string, launch: Launch): WarmProcess {
    const warm = new WarmProcess(key, launch, this.context);
    this.#all.add(warm);
    void warm.process.ended.then(() => this.#all.delete(warm));
    return warm;
  }

  async #finish(warm: WarmProcess, ride: string, { overlay }: NewBatch): Promise<Exit> {
    const reply = await warm.nextReply();
    if (reply?.type !== "done") return warm.process.ended;
    const events = readdirSync(join(ride, "events"))
      .map((name) => readFileSync(join(ride, "events", name), "utf8"))
      .join("");
    const hasSideEffects = SIDE_EFFECT.test(events) || (!!overlay && events.includes('"how":"written"'));
    const isWorn = warm.batches >= MOST_BATCHES || warm.process.output().length > MOST_OUTPUT;
    if (hasSideEffects || isWorn) await warm.end();
    else if (this.#idle.push(warm) > MOST_IDLE) await this.#idle.shift()!.end();
    return { code: reply.code, signal: null };
  }
}

class WarmProcess {
  readonly process: ReturnType<typeof spawnProcess>;
  readonly changed = new Set<string>();
  batches = 0;
  /** The process knows its batch's folder by this link. */
  readonly #link: string;
  readonly #replies: WarmReply[] = [];
  #hasEnded = false;
  #wake = (): void => {};

  constructor(
    readonly key: string,
    launch: Launch,
    { scratch, groups }: RunContext,
  ) {
    const folder = mkdtempSync(join(scratch, "warm-"));
    this.#link = join(folder, "ride");
    symlinkSync(launch.env["MSDMD_RIDE"]!, this.#link);
    const env = { ...launch.env, MSDMD_RIDE: this.#link, [WARM_FOLDER]: folder };
    this.process = spawnProcess({ ...launch, env, extraPipes: 1 }, groups);
    const lines = createInterface(this.process.pipes[0]!).on("error", () => {});
    lines.on("line", (line) => {
      this.#replies.push(JSON.parse(line) as WarmReply);
      this.#wake();
    });
    void this.process.ended.then(() => {
      this.#hasEnded = true;
      this.#wake();
    });
  }

  order(ride: string, batch: NewBatch): void {
    if (this.batches++ > 0) {
      rmSync(this.#link);
      symlinkSync(ride, this.#link);
    }
    const order: BatchOrder = { ...batch, changed: [...this.changed] };
    this.changed.clear();
    this.process.pipes[0]!.write(`${JSON.stringify(order)}\n`);
  }

  /** Undefined once the process has ended. */
  async nextReply(): Promise<WarmReply | undefined> {
    if (this.#replies.length === 0 && !this.#hasEnded) await new Promise<void>((wake) => (this.#wake = wake));
    return this.#replies.shift();
  }

  async end(): Promise<void> {
    this.process.kill();
    await this.process.ended;
  }
}
