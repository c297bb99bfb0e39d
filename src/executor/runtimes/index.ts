// Picks the runtime for a check, starting each only when one first needs it.
import type { CallTarget } from "../../model/graph.js";
import { extensionOf, languageOf } from "../../model/language.js";
import type { RunContext, Runtime } from "../job.js";
import { NodeRuntime } from "./node/runtime.js";
import { PythonRuntime } from "./python/runtime.js";

export class Runtimes {
  readonly #started = new Map<new (context: RunContext) => Runtime, Runtime>();

  constructor(readonly context: RunContext) {}

  /** The runtime, or why there is none. */
  for(file: string, target: CallTarget): Runtime | string {
    const language = languageOf(file);
    if (language === "other")
      return `msdmd has no runtime for .${extensionOf(file)} files; it runs JavaScript, TypeScript and Python`;
    if (language === "python") return this.#start(PythonRuntime);
    const { framework } = target;
    if (framework === "vitest" || framework === "jest") return `msdmd has no runtime for ${framework}`;
    return this.#start(NodeRuntime);
  }

  all(): Runtime[] {
    return [...this.#started.values()];
  }

  #start(kind: new (context: RunContext) => Runtime): Runtime {
    if (!this.#started.has(kind)) this.#started.set(kind, new kind(this.context));
    return this.#started.get(kind)!;
  }
}
