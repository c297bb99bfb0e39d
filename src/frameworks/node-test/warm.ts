// Keeps one Node process for many runs of a check against modules changed in memory.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { exposure } from "../../child/javascript/exposure.js";
import type { RunContext } from "../../executor/job.js";
import { spawnProcess } from "../../executor/process/spawn.js";
import { afterPatiently } from "../../executor/process/timers.js";
import type { Batch, RunningProcess } from "../../executor/runner.js";
import { childScript } from "../../languages/javascript/runtime/loading.js";
import { silentReporterFlag } from "../../languages/javascript/runtime/node-arguments.js";
import type { NodeCommand } from "../../languages/javascript/runtime/node-command.js";
import type { Warm } from "../../languages/javascript/runtime/node-runner.js";
import type { Exit } from "../../model/execution.js";
import type { ModuleAnswer, ModuleQuestion, WarmMessage, WarmOrder } from "./child/warm-order.js";
import { WarmTranspiler } from "./warm-transpiler.js";

/** node:test keeps every test that it has run. */
const MOST_BATCHES = 1000;
const START_MS = 20_000;

type WarmChild = RunningProcess & { send(message: WarmOrder | ModuleAnswer): void; onReady(): void };

/** The warm process has a loader of its own, and none of the project's other preloads. */
export function canStayWarm({ flags }: NodeCommand): boolean {
  return !flags.some((flag) => /^--(?:import|require|env-file)/.test(flag) && !/\btsx\b/.test(flag));
}

export class WarmNode implements Warm {
  #transpiler = new WarmTranspiler();
  #process: WarmChild | undefined;
  #batches = 0;

  constructor(
    readonly context: RunContext,
    readonly command: NodeCommand,
  ) {}

  /** The batch has one job, and the one before it has ended. */
  async start({ jobs, overlay = {} }: Batch, env: NodeJS.ProcessEnv): Promise<RunningProcess> {
    const { file, target, timeoutMs } = jobs[0]!;
    const order: WarmOrder = {
      folder: env["MSDMD_RIDE"]!,
      file: join(this.context.root, file),
      overlay: {},
      suffix: target.type === "function" ? exposure([target.binding]) : "",
    };
    try {
      for (const [path, text] of Object.entries(overlay))
        order.overlay[path] = (await this.#transpiler.transpile(path, text)).code;
    } catch (error) {
      return { ended: Promise.resolve({ code: 1, signal: null }), kill() {}, output: () => String(error) };
    }
    if (++this.#batches % MOST_BATCHES === 0) await this.close();
    const warm = this.#process ?? (await this.#spawn());
    warm.send(order);
    // The check's own deadline comes first. This one ends an edit that loops while its module loads.
    return { ...warm, ended: untilReady(warm, 2 * timeoutMs + 200) };
  }

  /** The process has compiled the old text, so the next batch starts another. */
  invalidate(): void {
    this.#transpiler = new WarmTranspiler();
    void this.close();
  }

  async close(): Promise<void> {
    const warm = this.#process;
    warm?.kill();
    await warm?.ended;
  }

  async #spawn(): Promise<WarmChild> {
    const { root, env, groups } = this.context;
    const { pipes, ...child } = spawnProcess(
      {
        command: process.execPath,
        args: ["--enable-source-maps", silentReporterFlag(), childScript("warm.cjs"), root],
        cwd: this.command.cwd,
        env: { ...env, ...this.command.env },
        extraPipes: 1,
      },
      groups,
    );
    const pipe = pipes[0]!;
    const forget = (): void => void (this.#process === warm && (this.#process = undefined));
    const warm: WarmChild = {
      ...child,
      ended: child.ended.finally(forget),
      kill: () => (forget(), child.kill()),
      send: (message) => void (pipe.writable && pipe.write(`${JSON.stringify(message)}\n`)),
      onReady() {},
    };
    createInterface(pipe)
      .on("error", () => {})
      .on("line", (line) => {
        const message = JSON.parse(line) as WarmMessage;
        if (message.type === "ready") return warm.onReady();
        void this.#answer(message)
          .catch((error: Error): ModuleAnswer => ({ error: error.message }))
          .then(warm.send);
      });
    this.#process = warm;
    await untilReady(warm, START_MS);
    return warm;
  }

  async #answer(question: ModuleQuestion): Promise<ModuleAnswer> {
    if (question.type === "resolve") {
      const path = this.#transpiler.tsconfigs.resolve(question.specifier, question.importer);
      return path === undefined ? {} : { path };
    }
    const { code, map } = await this.#transpiler.transpile(
      question.path,
      readFileSync(question.path, "utf8"),
    );
    return { source: code + map };
  }
}

function untilReady(warm: WarmChild, limitMs: number): Promise<Exit> {
  const ready = new Promise<Exit>((resolve) => (warm.onReady = () => resolve({ code: 0, signal: null })));
  return Promise.race([ready, warm.ended]).finally(afterPatiently(limitMs, warm.kill));
}
