// Evaluates the project's modules afresh for each trial, from functions that are compiled once.
import { readFileSync } from "node:fs";
import Module, { createRequire, isBuiltin } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";
import type { WarmOrder } from "./warm-order.js";
import { ask, isInstalled, MAIN_THREAD_PIPE } from "../../../child/javascript/ask.js";

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

interface Compiled {
  exports: (...parameters: unknown[]) => void;
  _compile(source: string, filename: string, format: string): void;
}

/** Node keeps a source map for as long as its module lives. */
const compiled = new Map<string, Compiled>();
const resolved = new Map<string, string>();

/** `nodeTest` gives what stands in for node:test. Installed packages are loaded once, and shared by all trials. */
export function loadAfresh(
  { file, overlay, suffix }: WarmOrder,
  root: string,
  nodeTest: () => unknown,
): void {
  const instances = new Map<string, { exports: unknown }>();

  function load(path: string): unknown {
    if (instances.has(path)) return instances.get(path)!.exports;
    const module = { exports: {}, id: path, filename: path };
    instances.set(path, module);
    const real = createRequire(path);
    const require = (specifier: string): unknown => {
      if (specifier === "node:test") return nodeTest();
      const target = isBuiltin(specifier) ? specifier : resolve(specifier, path, real);
      return target.startsWith(`${root}/`) && !isInstalled(target) ? load(target) : real(target);
    };
    if (path.endsWith(".json")) return (module.exports = JSON.parse(readFileSync(path, "utf8")) as object);
    const body =
      path in overlay
        ? (compileFunction(overlay[path]!, PARAMETERS, { filename: path }) as Compiled["exports"])
        : bodyOf(path, path === file ? suffix : "");
    body.call(
      module.exports,
      module.exports,
      Object.assign(require, { resolve: real.resolve }),
      module,
      path,
      dirname(path),
    );
    return module.exports;
  }

  load(file);
}

function resolve(specifier: string, importer: string, real: NodeJS.Require): string {
  const key = `${importer}\0${specifier}`;
  if (!resolved.has(key))
    resolved.set(
      key,
      ask(MAIN_THREAD_PIPE, { type: "resolve", specifier, importer }).path ?? real.resolve(specifier),
    );
  return resolved.get(key)!;
}

/** Only Node's own loader applies a source map, so it is given a module that exports the body as a function. */
function bodyOf(path: string, suffix: string): Compiled["exports"] {
  if (!compiled.has(path + suffix)) {
    const { source } = ask(MAIN_THREAD_PIPE, { type: "load", path, by: "require" });
    const module = new Module(path) as unknown as Compiled;
    module._compile(
      `module.exports = function (${PARAMETERS.join()}) {${source}${suffix}}`,
      path,
      "commonjs",
    );
    compiled.set(path + suffix, module);
  }
  return compiled.get(path + suffix)!.exports;
}
