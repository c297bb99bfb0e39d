// Runs the calls of one round, and lets one thing happen at a time: a call starts, or a collaborator's starts or settles.
import { AsyncLocalStorage } from "node:async_hooks";
import type { CallOutcome } from "../sequence/judge.js";
import { copy, copyEach } from "../values/data.js";
import { drained, type Patience } from "./patience.js";

/** A call of the system, as the scheduler sees it. */
export interface LaneCall {
  /** Its position in the sequence. */
  step: number;
  lane: number;
  /** Must not reject. */
  make(): Promise<void>;
  /** When the nth thing that waits on its behalf is due, given how many turns the round has had. */
  due(nth: number, now: number): number;
  /** The turns that it really got. */
  turns: number[];
}

/** A call to a scheduled collaborator. */
export interface CollaboratorCall {
  name: string;
  args: readonly unknown[];
  outcome?: CallOutcome;
}

export type Happening =
  | { type: "call" | "return"; step: number }
  | { type: "start" | "settle"; step: number | undefined; call: CollaboratorCall };

interface WaitingTurn {
  owner: LaneCall | undefined;
  nth: number;
  due: number;
  go(): void;
}

/** Later than any turn that was given, so that what has none goes in the order in which it came. */
export const IN_ORDER = 1e9;
const MANY_TURNS = 5000;

export class Scheduler {
  readonly happenings: Happening[] = [];
  isInRound = false;
  hasCollaborators = false;
  /** Whether the latest round ever let something go before another that had waited longer. */
  reordered = false;
  readonly #patience: Patience;
  readonly #owner = new AsyncLocalStorage<LaneCall>();
  readonly #waiting: WaitingTurn[] = [];
  #turn = 0;
  #inFlight = new Set<unknown>();

  constructor(patience: Patience) {
    this.#patience = patience;
  }

  /** Whether all calls settled. `isHopeless` can spare the long wait that a deadlock takes to be sure of. */
  async run(calls: readonly LaneCall[], isHopeless: () => boolean): Promise<boolean> {
    let unsettled = calls.length;
    const enter = (call: LaneCall | undefined): void => {
      if (!call) return;
      const start = (): void => {
        this.#record({ type: "call", step: call.step });
        void this.#owner.run(call, call.make).then(() => {
          this.#record({ type: "return", step: call.step });
          unsettled--;
          this.#patience.progressed();
          if (this.isInRound) enter(calls.find(({ lane, step }) => lane === call.lane && step > call.step));
        });
      };
      const due = call.due(0, this.#turn);
      if (due > 0) return this.#wait(call, start, due);
      call.turns.push(0);
      start();
    };
    [this.isInRound, this.reordered, this.#turn] = [true, false, 0];
    for (const call of calls) if (calls.find(({ lane }) => lane === call.lane) === call) enter(call);
    const giveUpAt = performance.now() + this.#patience.mostMs;
    for (;;) {
      await drained();
      // A real collaborator's own speed must not decide the order, unless it is waiting for another call.
      if (this.#inFlight.size > 0 && (await this.#patience.briefly())) continue;
      this.#inFlight.clear();
      if (this.#turn > MANY_TURNS && (unsettled === 0 || performance.now() > giveUpAt)) break;
      if (this.#waiting.length > 0) this.#giveTurn();
      else if (unsettled === 0) break;
      else if (!(await this.#patience.briefly()) && this.#waiting.length === 0 && unsettled > 0) {
        if (isHopeless() || !(await this.#patience.fully())) break;
      }
    }
    this.isInRound = false;
    return unsettled === 0;
  }

  request(name: string, args: unknown[], proceed: () => unknown): Promise<unknown> {
    const [owner, call] = [this.#owner.getStore(), { name, args: copyEach(args) }];
    return new Promise((resolve) => {
      this.#wait(owner, () => resolve(this.#settling(owner, call, (async () => proceed())())));
    });
  }

  /** For a call that has started already. */
  adopt(name: string, args: unknown[], result: Promise<unknown>): Promise<unknown> {
    return this.#settling(this.#owner.getStore(), { name, args: copyEach(args) }, result);
  }

  /** Holds back the next turn until the work is done. */
  awaits<T>(work: Promise<T>): Promise<T> {
    this.#inFlight.add(work);
    return work.finally(() => (this.#inFlight.delete(work), this.#patience.progressed()));
  }

  /** Stops waiting for work that hangs, as the teardown of a deadlocked system may. */
  async unlessStuck(work: Promise<void>): Promise<void> {
    let isDone = false;
    const done = work.finally(() => ((isDone = true), this.#patience.progressed()));
    done.catch(() => {});
    await drained();
    if (!isDone) await this.#patience.briefly();
  }

  /** Following async context slows every promise in the process. */
  close(): void {
    this.#owner.disable();
  }

  async #settling(
    owner: LaneCall | undefined,
    call: CollaboratorCall,
    result: Promise<unknown>,
  ): Promise<unknown> {
    this.#record({ type: "start", step: owner?.step, call });
    const outcome = await this.awaits(result).then(
      (value): CallOutcome => ({ kind: "returned", value }),
      (error: unknown): CallOutcome => ({ kind: "threw", error }),
    );
    if (this.isInRound) await new Promise<void>((resolve) => this.#wait(owner, resolve));
    if (!this.isInRound) return result;
    call.outcome = outcome.kind === "returned" ? { ...outcome, value: copy(outcome.value) } : outcome;
    this.#record({ type: "settle", step: owner?.step, call });
    return result;
  }

  /** Teardown may release the calls of a deadlock, which is no part of what failed. */
  #record(happening: Happening): void {
    if (this.isInRound) this.happenings.push(happening);
  }

  #wait(owner: LaneCall | undefined, go: () => void, due?: number): void {
    const nth = owner ? owner.turns.push(IN_ORDER) - 1 : 0;
    this.#waiting.push({ owner, nth, go, due: due ?? owner?.due(nth, this.#turn) ?? IN_ORDER });
    this.#patience.progressed();
  }

  #giveTurn(): void {
    const at = this.#waiting.reduce((first, { due }, each, all) => (due < all[first]!.due ? each : first), 0);
    const { owner, nth, go } = this.#waiting.splice(at, 1)[0]!;
    this.reordered ||= at > 0;
    this.#turn++;
    if (owner) owner.turns[nth] = this.#turn;
    if (owner) this.#owner.run(owner, go);
    else go();
  }
}
