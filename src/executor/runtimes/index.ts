// Picks the runtime for a check, starting each only when one first needs it.
import { dirname, join } from "node:path";
import type { CallTarget } from "../../model/graph.js";
import { extensionOf, languageOf } from "../../model/language.js";
import type { RunContext, Runtime } from "../job.js";
import { NodeRuntime } from "./node/runtime.js";
import { PythonRuntime } from "./python/runtime.js";
import { installationFor, runnersOfGlobals } from "./runners/installation.js";
import { RunnerRuntime } from "./runners/runtime.js";

export class Runtimes {
  readonly #started = new Map<string, Runtime>();
  /** By framework and folder. */
  readonly #chosen = new Map<string, Runtime | string>();

  constructor(readonly context: RunContext) {}

  /** The runtime, or why there is none. */
  for(file: string, { framework }: CallTarget): Runtime | string {
    const language = languageOf(file);
    if (language === "other")
      return `msdmd has no runtime for .${extensionOf(file)} files; it runs JavaScript, TypeScript and Python`;
    if (language === "python") return this.#start("python", () => new PythonRuntime(this.context));
    if (framework !== "vitest" && framework !== "jest" && framework !== "globals") return this.#node();
    const key = `${framework} ${dirname(file)}`;
    if (!this.#chosen.has(key)) this.#chosen.set(key, this.#runner(join(this.context.root, file), framework));
    return this.#chosen.get(key)!;
  }

  all(): Runtime[] {
    return [...this.#started.values()];
  }

  #runner(file: string, framework: "vitest" | "jest" | "globals"): Runtime | string {
    const { root } = this.context;
    const [name, rival] = framework === "globals" ? runnersOfGlobals(file, root) : [framework];
    // The file's `test` may be node:test's, passed on by a module of the project.
    if (!name) return this.#node();
    if (rival)
      return 'both vitest and jest could run this file: import test from "vitest" or "@jest/globals", or name one in the test script of package.json';
    const installation = installationFor(name, file, root);
    if (typeof installation === "string") return installation;
    return this.#start(JSON.stringify(installation), () => new RunnerRuntime(this.context, installation));
  }

  #node(): Runtime {
    return this.#start("node", () => new NodeRuntime(this.context));
  }

  #start(key: string, create: () => Runtime): Runtime {
    if (!this.#started.has(key)) this.#started.set(key, create());
    return this.#started.get(key)!;
  }
}
