// The loop of `msdmd watch`: waits for saves, and starts a round for each, or starts the current one again.
import { setTimeout as sleep } from "node:timers/promises";
import type { RunEvent } from "../../model/reports/run.js";
import type { RunOptions } from "../../session/run/options.js";
import type { Session } from "../../session/session.js";
import { messageOf } from "../fault.js";
import { watchFiles } from "../file-watcher.js";
import { gistOf, type RoundResults, runDueChecks, type Stock, takeStock } from "./round.js";
import { Saves } from "./saves.js";

/** An editor may save in several steps, and a switch of branch changes many files. */
const SETTLE_MS = 15;
/** Files that changed during a run, and did not restart it, get this many more rounds. */
const MOST_FOLLOW_UPS = 2;

export type RoundEnd = { saved: string[] } & (
  (RoundResults & { now: Stock; before: Stock | undefined }) | { fault: string }
);

export interface WatchDisplay {
  started(saved: string[], isRestart: boolean): void;
  progressed(event: RunEvent): void;
  ended(round: RoundEnd): void;
}

export class Watch {
  readonly #saves: Saves;
  readonly #changed = new Set<string>();
  readonly #faults = new Set<string>();
  #running: AbortController | undefined;
  /** The project's files when the last round started. */
  #listed: readonly string[] = [];
  #wake: () => void = () => {};
  #stock: Stock | undefined;
  #showsFault = false;

  constructor(
    readonly session: Session,
    readonly display: WatchDisplay,
    readonly options: Pick<RunOptions, "jobs" | "deny" | "isolation" | "timeoutScale">,
  ) {
    this.#saves = new Saves(session.root);
  }

  async until(stopped: AbortSignal): Promise<void> {
    stopped.addEventListener("abort", () => this.#wake());
    const watcher = watchFiles(this.session.root, {
      onChange: (file) => this.#notice(file),
      onReceipt: () => this.#wake(),
      onFault: (message) => this.#faults.add(message),
    });
    try {
      await Promise.race([
        watcher.ready,
        new Promise((resolve) => stopped.addEventListener("abort", resolve)),
      ]);
      if (!stopped.aborted) await this.#rounds([], stopped);
      while (!stopped.aborted) {
        if (this.#changed.size === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
        await sleep(SETTLE_MS);
        if (stopped.aborted) break;
        const saved = this.#takeChanges();
        if (saved.length > 0 && (await this.#matters(saved))) await this.#rounds(saved, stopped);
        else await this.#showReceipts();
      }
    } finally {
      await watcher.close();
      await this.session.close();
    }
  }

  #notice(file: string): void {
    if (!this.#saves.isNew(file)) return;
    this.#changed.add(file);
    if (!this.#running) {
      this.#saves.savedWhileIdle(file);
      return this.#wake();
    }
    if (!this.#running.signal.aborted && this.#saves.restartsRun(file, this.#listed.includes(file)))
      this.#running.abort();
  }

  /** A log, a build's output or an editor's own file must not wipe the screen, unless a check had read it. */
  async #matters(saved: string[]): Promise<boolean> {
    try {
      const { paths } = (await this.session.project()).tree;
      const changed = new Set(saved);
      if (this.#showsFault || [this.#listed, paths].some((files) => files.some((file) => changed.has(file))))
        return true;
      return gistOf(await takeStock(this.session)) !== gistOf(this.#stock!);
    } catch {
      return true;
    }
  }

  /** Goes on until a round has come to its end with nothing changed meanwhile. */
  async #rounds(changes: string[], stopped: AbortSignal): Promise<void> {
    let saved: string[] = [];
    for (let followUps = 0; !stopped.aborted;) {
      const isRestart = this.#running?.signal.aborted ?? false;
      const named = this.#saves.worthNaming([...changes.splice(0), ...this.#takeChanges()], this.#listed);
      saved = [...new Set([...saved, ...named])];
      const controller = (this.#running = new AbortController());
      this.display.started(saved, isRestart);
      const ran = await this.#run(saved, AbortSignal.any([stopped, controller.signal]));
      // The events of what a check wrote last may still be on their way.
      await sleep(SETTLE_MS);
      if (controller.signal.aborted || stopped.aborted) continue;
      this.#saves.runEnded();
      const meanwhile = this.#takeChanges();
      this.#running = undefined;
      await this.#show(saved, ran);
      const isDue =
        this.#showsFault ||
        this.#stock?.status.checks.some(({ state }) => state === "stale" || state === "not-run");
      if (meanwhile.length === 0 || !isDue || followUps++ === MOST_FOLLOW_UPS) return;
      [saved, changes] = [[], meanwhile];
    }
  }

  /** Runners hear of changes only between runs, since one that is told may end a process that is in use. */
  #takeChanges(): string[] {
    const files = [...this.#changed];
    this.#changed.clear();
    this.session.update(files.map((file) => ({ file })));
    return files;
  }

  async #run(saved: string[], signal: AbortSignal): Promise<RoundResults | { fault: string }> {
    try {
      this.#listed = (await this.session.project()).tree.paths;
      const onEvent = (event: RunEvent): void => this.display.progressed(event);
      return await runDueChecks(this.session, saved, this.#stock, { ...this.options, signal, onEvent });
    } catch (error) {
      return { fault: messageOf(error) };
    }
  }

  /** Another command has recorded results. They are shown, and never start a run. */
  async #showReceipts(): Promise<void> {
    const latest = ({ status }: Stock): string | undefined => status.receipts.at(-1)?.id;
    const [before, now] = [this.#stock, await takeStock(this.session).catch(() => undefined)];
    if (!before || !now || latest(before) === latest(now)) return;
    this.#stock = now;
    this.display.ended({
      saved: [],
      results: [],
      notes: ["another command has recorded results"],
      now,
      before,
    });
  }

  async #show(saved: string[], ran: RoundResults | { fault: string }): Promise<void> {
    this.#showsFault = true;
    if ("fault" in ran) return this.display.ended({ saved, ...ran });
    try {
      const [before, now] = [this.#stock, await takeStock(this.session)];
      [this.#stock, this.#showsFault] = [now, false];
      this.display.ended({
        saved,
        results: ran.results,
        notes: [...ran.notes, ...this.#faults],
        now,
        before,
      });
    } catch (error) {
      this.display.ended({ saved, fault: messageOf(error) });
    }
  }
}
