// The processes that drive a runner. Each serves one request, or waits for the next where the run stays warm.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MOST_REQUESTS, type RunnerRequest } from "../../../child/javascript/runner/request.js";
import type { Job, RunContext } from "../../../executor/job.js";
import { type Ending, judge, type Verdict } from "../../../executor/judge.js";
import { type Child, spawnChild } from "../../../executor/process/child.js";
import { watch } from "../../../executor/supervise.js";
import { Transcript } from "../../../executor/transcript.js";
import type { Installation } from "./installation.js";

export type RunnerOrder = Omit<RunnerRequest, "token" | "scratch" | "changed">;

interface DriverProcess {
  child: Child;
  scratch: string;
  /** The one file that it rehearses. A process that gives proof serves any file. */
  rehearses: string | undefined;
  served: number;
  changed: Set<string>;
}

/** Each holds a runner and its worker, which take some hundreds of megabytes. */
const MOST_IDLE = 4;
/** Well within the part of a child's log that is kept whole. */
const MOST_OUTPUT = 64 * 1024;
const STAYED: Ending = { exit: { code: 0, signal: null }, overrun: undefined, interrupted: false };

export class RunnerProcesses {
  readonly #all = new Set<DriverProcess>();
  /** The one that was used last comes last. */
  readonly #idle: DriverProcess[] = [];

  constructor(
    readonly context: RunContext,
    readonly installation: Installation,
  ) {}

  async run(jobs: Job[], order: RunnerOrder): Promise<Map<Job, Verdict>> {
    if (this.context.signal.aborted) return new Map();
    const rehearses = order.overlay && order.file;
    const at = this.#idle.findLastIndex((each) => each.rehearses === rehearses);
    const runner = at < 0 ? this.#start(rehearses) : this.#idle.splice(at, 1)[0]!;
    const { child, scratch } = runner;
    const earlierOutput = child.log.text().length;
    const transcript = new Transcript(child, this.context.root);
    child.send({
      ...order,
      token: child.token,
      scratch,
      changed: [...runner.changed],
    } satisfies RunnerRequest);
    runner.changed.clear();
    const ending = await watch(transcript, jobs, this.context, ({ type }) => type === "ready");
    // A warm process ends without a word where it finds that it is out of date.
    const isOutOfDate = runner.served++ > 0 && ending && !ending.overrun && transcript.progress.size === 0;
    if (isOutOfDate) return this.run(jobs, order);

    const verdicts = judge(transcript, jobs, ending ?? STAYED);
    for (const verdict of verdicts.values())
      if (typeof verdict !== "string") verdict.output = verdict.output.slice(earlierOutput);
    const { everything, written } = transcript.observed();
    const isSoiled = !!transcript.trouble || everything || (!!rehearses && written.length > 0);
    const isWorn = runner.served >= MOST_REQUESTS || child.log.text().length > MOST_OUTPUT;
    if (ending || isSoiled || isWorn) await this.#end(runner);
    else if (this.#idle.push(runner) > MOST_IDLE) await this.#end(this.#idle.shift()!);
    return rehearses && isSoiled && !ending?.overrun ? new Map() : verdicts;
  }

  /** The files are absolute. */
  invalidate(files: string[]): void {
    for (const { changed } of this.#all) for (const file of files) changed.add(file);
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((runner) => this.#end(runner)));
  }

  #start(rehearses: string | undefined): DriverProcess {
    const { name, cwd, nodeFlags } = this.installation;
    const harness = fileURLToPath(new URL(`./child/${name}.cjs`, import.meta.url));
    const env = { ...this.context.env, PWD: cwd };
    const { child } = spawnChild(
      { command: process.execPath, args: [...nodeFlags, harness], cwd, env },
      this.context.groups,
    );
    const scratch = mkdtempSync(join(this.context.scratch, `${name}-`));
    const runner = { child, scratch, rehearses, served: 0, changed: new Set<string>() };
    this.#all.add(runner);
    void child.ended.then(() => {
      this.#all.delete(runner);
      rmSync(scratch, { recursive: true, force: true });
    });
    return runner;
  }

  async #end({ child }: DriverProcess): Promise<void> {
    await child.kill();
    await child.ended;
  }
}
