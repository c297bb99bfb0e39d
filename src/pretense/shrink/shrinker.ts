// Holds the smallest failing trace so far, and tries candidates against it.
import { ModelError } from "../errors.js";
import { deriveSeed, Stream } from "../random.js";
import { signatureOf } from "../sequence/judge.js";
import { rerun, type Mending, type RerunPlan, type Replayed } from "../replay/rerun.js";
import type { Sequence, FuzzTarget } from "../sequence/sequence.js";
import { linked, stepsOf, type TraceStep } from "../replay/trace.js";

/** A failing run, with what the passes need to vary it. */
export class FailingRun {
  readonly sequence: Sequence;
  readonly steps: readonly TraceStep[];
  /** The ranks of all arguments together. */
  readonly size: number;
  /** How many steps have a schedule, and how often it switches from one to another. */
  readonly #overlap: [steps: number, switches: number];
  readonly #run: Replayed;

  constructor(run: Replayed) {
    this.#run = run;
    this.sequence = run.sequence;
    this.size = run.leeway.flat().reduce((sum, { rank }) => sum + rank, 0);
    this.steps = stepsOf(run.sequence.steps);
    const happenings = run.sequence.history?.scheduler.happenings ?? [];
    this.#overlap = [
      this.steps.filter(({ timing }) => timing).length,
      happenings.filter(({ step }, at) => step !== happenings[at - 1]?.step).length,
    ];
  }

  /** Other values for one argument. */
  *alternatives(direction: "smaller" | "larger", step: number, at: number): Generator<unknown> {
    const { steps } = this.sequence;
    for (const value of this.#run.leeway[step]![at]![direction]()) {
      yield linked(steps[step]!, at, value, steps.slice(0, step));
    }
  }

  /** Fewer steps come first, then less overlap, smaller arguments in all, and whichever is simpler at the earlier step. */
  isSimplerThan(other: FailingRun): boolean {
    if (this.steps.length !== other.steps.length) return this.steps.length < other.steps.length;
    if (this.#overlap[0] !== other.#overlap[0]) return this.#overlap[0] < other.#overlap[0];
    if (this.size !== other.size) return this.size < other.size;
    if (this.#overlap[1] !== other.#overlap[1]) return this.#overlap[1] < other.#overlap[1];
    const [mine, theirs] = [this.#ranks(), other.#ranks()];
    const at = mine.findIndex((rank, index) => rank !== theirs[index]);
    return at >= 0 && mine[at]! < theirs[at]!;
  }

  #ranks(): number[] {
    return this.steps.flatMap(({ rule }, at) => [
      rule.position,
      ...this.#run.leeway[at]!.map(({ rank }) => rank),
    ]);
  }
}

const MOST_TRIES = 50_000;

export class Shrinker {
  best: FailingRun;
  tries = 0;
  readonly random: Stream;
  readonly #target: FuzzTarget;
  readonly #signature: string;
  readonly #deadline: number;

  constructor(target: FuzzTarget, first: Replayed) {
    this.#target = target;
    this.best = new FailingRun(first);
    this.#signature = signatureOf(first.sequence.failure!);
    this.#deadline = performance.now() + target.settings.shrinkSeconds * 1000;
    this.random = new Stream(deriveSeed(target.settings.seed, "shrink"));
  }

  get exhausted(): boolean {
    return this.tries >= MOST_TRIES || performance.now() >= this.#deadline;
  }

  /** Keeps the candidate if it fails the same way and is simpler, or if `vouch` says that it is. */
  async improve(steps: RerunPlan["steps"], vouch?: (found: FailingRun) => boolean): Promise<boolean> {
    const hasRoles = steps.some(
      (step) => typeof step === "object" && step.domains?.some((_, at) => step.rule.dependsOnState(at)),
    );
    let mended = false;
    for (const mending of ["values", "repair", "roles"] as const) {
      if ((mending === "repair" && !mended) || (mending === "roles" && !hasRoles)) continue;
      const run = await this.#run({ seed: this.best.sequence.seed, steps }, mending);
      mended ||= run?.mended ?? false;
      const found = this.#failingRunOf(run);
      if (found && (found.isSimplerThan(this.best) || vouch?.(found))) {
        this.best = found;
        return true;
      }
    }
    return false;
  }

  /** Any run of the plan that fails the same way, simpler or not. */
  async probe(plan: RerunPlan, mending: Mending): Promise<FailingRun | undefined> {
    return this.#failingRunOf(await this.#run(plan, mending));
  }

  async #run(plan: RerunPlan, mending: Mending): Promise<Replayed | undefined> {
    if (this.exhausted) return undefined;
    this.tries++;
    try {
      return await rerun(
        this.#target,
        `shrinking a failure of ${this.best.steps.length} steps`,
        plan,
        mending,
        this.random,
      );
    } catch (error) {
      // The counterexample in hand stands, whatever else is wrong with the model.
      if (error instanceof ModelError) return undefined;
      throw error;
    }
  }

  #failingRunOf(run: Replayed | undefined): FailingRun | undefined {
    const failure = run?.sequence.failure;
    return failure && signatureOf(failure) === this.#signature ? new FailingRun(run) : undefined;
  }
}
