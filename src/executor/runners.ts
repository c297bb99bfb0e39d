// Picks the framework that runs a check, and opens each runner only when a check first needs it.
import { languageOf } from "../languages/index.js";
import type { CallTarget } from "../model/graph.js";
import { extensionOf } from "../model/paths/extension.js";
import type { RunContext } from "./job.js";
import type { Runner, RunnerKind } from "./runner.js";

export class Runners {
  readonly #opened = new Map<string, Runner>();
  /** By file and by what the audit saw of the test. */
  readonly #chosen = new Map<string, Promise<Runner | string>>();

  constructor(
    readonly kinds: readonly RunnerKind[],
    readonly context: RunContext,
  ) {}

  /** The runner, or why there is none. */
  for(file: string, target: CallTarget): Promise<Runner | string> {
    const key = `${target.framework} ${target.type === "function"} ${file}`;
    if (!this.#chosen.has(key)) this.#chosen.set(key, this.#choose(file, target));
    return this.#chosen.get(key)!;
  }

  all(): Runner[] {
    return [...this.#opened.values()];
  }

  async #choose(file: string, target: CallTarget): Promise<Runner | string> {
    const language = languageOf(file)?.name;
    const candidates = await Promise.all(
      this.kinds
        .filter((kind) => kind.language === language)
        .map(async (kind) => ({ kind, score: await kind.matchScore(file, target, this.context) })),
    );
    const [best, rival] = candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    if (!best)
      return `msdmd has no runtime for .${extensionOf(file)} files; it runs tests in ${[...new Set(this.kinds.map((kind) => kind.language))].join(", ")}`;
    if (rival?.score === best.score)
      return `both ${best.kind.name} and ${rival.kind.name} could run this file: import its test function from one of them, or name one in the project's test script`;
    const located = await best.kind.locate(file, this.context);
    if (typeof located === "string") return located;
    if (!this.#opened.has(located.key)) this.#opened.set(located.key, located.open());
    return this.#opened.get(located.key)!;
  }
}
