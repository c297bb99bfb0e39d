// Chooses the flags and variables with which a process loads test files: the project's own loader, or else tsx.
import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { TRANSPILED } from "../../../child/javascript/candidates.js";
import { LOADING_VARIABLE, type LoadingSettings } from "../../../child/javascript/loading/settings.js";
import type { RunContext } from "../../../executor/job.js";
import { nearestTsconfig } from "../../../child/javascript/tsconfigs.js";
import { formatOf, packageTypeOf } from "./formats.js";
import { ImportGraph } from "./imports.js";
import type { NodeCommand } from "./node-command.js";

export interface NodeOptions {
  flags: string[];
  env: NodeJS.ProcessEnv;
}

export function childScript(name: string): string {
  return fileURLToPath(new URL(`./child/${name}`, import.meta.url));
}

export class Loading {
  readonly #imports = new ImportGraph();

  constructor(
    readonly context: Pick<RunContext, "scratch" | "top">,
    readonly command: NodeCommand,
  ) {}

  /** `files` are absolute, and share a tsconfig. `functions` are given where the harness itself loads the one file. */
  async optionsFor(files: string[], functions?: string[]): Promise<NodeOptions> {
    const { flags, env, hasLoader } = this.command;
    const standsInForBuild = !hasLoader && this.#mayReachTypeScript(files);
    if (!standsInForBuild && !functions?.length) return { flags, env };
    const formats = await Promise.all(files.map(formatOf));
    const modules = files.filter((_file, at) => formats[at] === "module");
    const settings: LoadingSettings = {
      entry: functions && files[0],
      functions: functions ?? [],
      isImported: modules.length > 0,
      standsInForBuild,
      undeclaredModules: modules.filter((file) => packageTypeOf(file) !== "module"),
    };
    const tsx = standsInForBuild
      ? [`--import=${pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href}`]
      : [];
    const tsconfig = standsInForBuild && this.#tsconfigForTsx(files[0]!);
    return {
      flags: [`--require=${childScript("loading.cjs")}`, ...tsx, ...flags],
      env: {
        ...env,
        [LOADING_VARIABLE]: JSON.stringify(settings),
        ...(tsconfig && { TSX_TSCONFIG_PATH: tsconfig }),
      },
    };
  }

  /** Plain JavaScript gets no loader, and so loads exactly as Node would load it. */
  #mayReachTypeScript(files: string[]): boolean {
    if (files.some((file) => TRANSPILED.test(file))) return true;
    const reach = this.#imports.reachOf(files);
    return (
      [...reach.files].some((file) => TRANSPILED.test(file)) ||
      (!reach.isComplete && !!nearestTsconfig(files[0]!))
    );
  }

  /** tsx applies a tsconfig only to the files that it includes, and many leave out their tests. */
  #tsconfigForTsx(file: string): string | undefined {
    const nearest = nearestTsconfig(file);
    if (!nearest) return undefined;
    const widened = join(
      this.context.scratch,
      `tsconfig-${createHash("sha256").update(nearest).digest("hex").slice(0, 12)}.json`,
    );
    const include = [dirname(nearest), this.context.top].map((folder) => `${folder}/**/*`);
    if (!existsSync(widened))
      writeFileSync(widened, JSON.stringify({ extends: nearest, include, exclude: [] }));
    return widened;
  }
}
