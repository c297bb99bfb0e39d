// Runs checks with only a comment added to the edited files. One that fails then says nothing by failing.
import type { Check } from "../../model/graph.js";
import type { JobContext } from "../context.js";
import type { ScratchRunner } from "../scratch/runner.js";
import type { EditedFile } from "../text-edits.js";
import type { FalsifierAttempt, FalsifierTrial } from "./attempt.js";

interface ControlledCheck {
  check: Check;
}

export class Controls {
  /** By check and commented files. */
  readonly #passes = new Map<string, Promise<boolean>>();
  readonly #passedShared = new Set<Check>();

  constructor(readonly context: JobContext) {}

  /** Comments every file at once, so that one build and one run of each check serve all these attempts. */
  async runShared(attempts: FalsifierAttempt[]): Promise<void> {
    const caught = attempts.filter(({ catcher }) => catcher);
    const edits = [...new Set(caught.flatMap(({ trial }) => this.#commentsFor(trial)))];
    const catchers: ControlledCheck[] = caught.map(({ catcher }) => catcher!);
    const all = [
      ...catchers,
      ...caught.flatMap(({ upset }) => upset.filter(({ outcome }) => outcome.status !== "SKIP")),
    ];
    if (all.length === 0) return;
    await this.context.copies.lend(
      all.map(({ check }) => check),
      edits,
      async (runner) => {
        for (const each of all) {
          const count = catchers.includes(each) ? "controls" : "neighbours";
          if (await this.#ask(each, edits, count, runner)) this.#passedShared.add(each.check);
        }
      },
    );
  }

  /** A check that failed the shared control may have minded only a file that another falsifier edits. */
  async passes(controlled: ControlledCheck, trial: FalsifierTrial, wasShared: boolean): Promise<boolean> {
    if (wasShared && this.#passedShared.has(controlled.check)) return true;
    return this.#ask(controlled, this.#commentsFor(trial), "controls", this.context.copies);
  }

  #ask(
    { check }: ControlledCheck,
    edits: EditedFile[],
    count: "controls" | "neighbours",
    runner: Pick<ScratchRunner, "run">,
  ): Promise<boolean> {
    const key = [check.id, ...edits.map(({ file }) => file).sort()].join("\n");
    if (!this.#passes.has(key)) {
      this.context.runs[count]++;
      this.#passes.set(
        key,
        runner.run({ check, edits }).then(({ outcome }) => outcome.status === "PASS"),
      );
    }
    return this.#passes.get(key)!;
  }

  /** Where no edited file can take a comment, the module does, for checks that mind any change to the project. */
  #commentsFor({ prepared, module }: FalsifierTrial): EditedFile[] {
    const { commented } = this.context.sources;
    const edits = prepared.files.flatMap(({ file }) => commented(file));
    return edits.length > 0 ? edits : commented(module);
  }
}
