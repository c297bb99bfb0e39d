// Keeps one Node process for many runs of checks against modules changed in memory. It is quick, and it is no proof.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CallTarget, Check } from "../../model/graph.js";
import type { Outcome } from "../../model/outcome.js";
import { exposure } from "../../child/javascript/exposure.js";
import { childScript } from "../../languages/javascript/runtime/loading.js";
import { silentReporterFlag } from "../../languages/javascript/runtime/node-arguments.js";
import type { NodeCommand } from "../../languages/javascript/runtime/node-command.js";
import { WarmTranspiler } from "./warm-transpiler.js";
import type { ModuleAnswer, ModuleQuestion, WarmOrder } from "./child/warm-order.js";
import { withProjectFrames } from "../../executor/frames.js";
import type { RunContext } from "../../executor/job.js";
import type { Rehearser } from "../../executor/runtime.js";
import { afterPatiently, type Child, spawnChild } from "../../executor/process/child.js";
import { onLines } from "../../executor/process/lines.js";

/** node:test keeps every test that it has run. */
const MOST_TRIALS = 1000;
const START_MS = 20_000;
const TIMED_OUT: Outcome = {
  status: "ERROR",
  reason: "timeout",
  message: "it took far longer than its clean run",
};

export class WarmNode implements Rehearser {
  #transpiler = new WarmTranspiler();
  #child: Child | undefined;
  #trials = 0;

  constructor(
    readonly context: Pick<RunContext, "root" | "env" | "groups" | "seed" | "signal">,
    readonly command: NodeCommand,
  ) {
    context.signal.addEventListener("abort", () => void this.close());
  }

  serves({ framework = "node:test" }: CallTarget): boolean {
    // The warm process has a loader of its own, and none of the project's other preloads.
    const hasPreloads = this.command.flags.some(
      (flag) => /^--(?:import|require|env-file)/.test(flag) && !/\btsx\b/.test(flag),
    );
    return framework === "node:test" && !hasPreloads;
  }

  /** The process has compiled the old text, so the next trial starts another. */
  invalidate(): void {
    this.#transpiler = new WarmTranspiler();
    void this.close();
  }

  /**
   * Undefined where only a process of its own can say how the check ends: this one crashed or was left soiled,
   * or the check wrote a file or started a process.
   */
  async run(
    check: Check,
    edits: { file: string; text: string }[],
    timeoutMs: number,
  ): Promise<Outcome | undefined> {
    const { root } = this.context;
    const target = check.target!;
    const order: WarmOrder = {
      file: join(root, check.file),
      target: { key: ++this.#trials, target },
      overlay: {},
      suffix: target.type === "function" ? exposure([target.binding]) : "",
    };
    try {
      for (const { file, text } of edits)
        order.overlay[join(root, file)] = (await this.#transpiler.transpile(join(root, file), text)).code;
    } catch {
      return undefined;
    }
    if (this.#trials % MOST_TRIALS === 0) await this.close();
    if (this.context.signal.aborted || !(this.#child ?? (await this.#start()))) return undefined;
    this.#child?.send(order);
    const outcome = await this.#untilReady(timeoutMs);
    return typeof outcome === "object" ? withProjectFrames(outcome, root) : undefined;
  }

  async close(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    await child?.kill().then(() => child.ended);
  }

  async #start(): Promise<boolean> {
    const { root, env, groups, seed } = this.context;
    const args = ["--enable-source-maps", silentReporterFlag(), childScript("warm.cjs")];
    const { child, pipes } = spawnChild(
      {
        command: process.execPath,
        args,
        cwd: this.command.cwd,
        env: { ...env, ...this.command.env },
        extraPipes: 1,
      },
      groups,
    );
    const pipe = pipes[0]!;
    onLines(pipe, (line) => {
      void this.#answer(JSON.parse(line) as ModuleQuestion)
        .catch((error: Error): ModuleAnswer => ({ error: error.message }))
        .then((answer) => pipe.writable && pipe.write(`${JSON.stringify(answer)}\n`));
    });
    this.#child = child;
    child.send({ token: child.token, root, top: root, seed });
    return (await this.#untilReady(START_MS)) === "ready";
  }

  /** The outcome that the child reported on the way, if any. A child that is not fit to go on is ended. */
  async #untilReady(limitMs: number): Promise<Outcome | "ready" | undefined> {
    const child = this.#child;
    if (!child) return undefined;
    const outcomes: Outcome[] = [];
    let stops: (() => void)[] = [];
    const ending = await new Promise<"ready" | "unfit" | "late">((resolve) => {
      const stopListening = child.listen((message) => {
        if (message.type === "end") outcomes.push(message.outcome);
        else if (message.type === "ready") resolve("ready");
        else if (
          message.type === "trouble" ||
          (message.type === "observed" && /written|everything/.test(message.how))
        )
          resolve("unfit");
      });
      stops = [stopListening, afterPatiently(limitMs, () => resolve("late"))];
      void child.ended.then(() => resolve("unfit"));
    });
    for (const stop of stops) stop();
    if (ending === "ready") return outcomes.find(({ status }) => status !== "PASS") ?? outcomes[0] ?? "ready";
    await this.close();
    return ending === "late" ? TIMED_OUT : undefined;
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
