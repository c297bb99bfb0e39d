// Picks the framework that runs a check, and opens each runtime only when a check first needs it.
import { FRAMEWORKS } from "../frameworks/index.js";
import { languageOf } from "../languages/index.js";
import { extensionOf } from "../model/paths/extension.js";
import type { CallTarget } from "../model/graph.js";
import type { RunContext } from "./job.js";
import type { Runtime } from "./runtime.js";

export class Runtimes {
  readonly #opened = new Map<string, Runtime>();
  /** By file and by the framework that the audit saw in it. */
  readonly #chosen = new Map<string, Promise<Runtime | string>>();

  constructor(readonly context: RunContext) {}

  /** The runtime, or why there is none. */
  for(file: string, target: CallTarget): Promise<Runtime | string> {
    const key = `${target.framework} ${file}`;
    if (!this.#chosen.has(key)) this.#chosen.set(key, this.#choose(file, target));
    return this.#chosen.get(key)!;
  }

  all(): Runtime[] {
    return [...this.#opened.values()];
  }

  async #choose(file: string, target: CallTarget): Promise<Runtime | string> {
    const language = languageOf(file)?.name;
    const candidates = await Promise.all(
      FRAMEWORKS.filter((each) => each.language === language).map(async ({ name, running: load }) => {
        const { running } = await load();
        return { name, running, sign: await running.signFor(file, target, this.context) };
      }),
    );
    const [best, rival] = candidates.filter(({ sign }) => sign > 0).sort((a, b) => b.sign - a.sign);
    if (!best)
      return `msdmd has no runtime for .${extensionOf(file)} files; it runs ${FRAMEWORKS.map(({ name }) => name).join(", ")}`;
    if (rival?.sign === best.sign)
      return `both ${best.name} and ${rival.name} could run this file: import its test function from one of them, or name one in the project's test script`;
    const located = await best.running.locate(file, this.context);
    if (typeof located === "string") return located;
    if (!this.#opened.has(located.key)) this.#opened.set(located.key, located.open());
    return this.#opened.get(located.key)!;
  }
}
