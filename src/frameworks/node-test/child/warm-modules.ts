// Evaluates the project's modules afresh for each trial, from functions that are compiled once.
import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";
import { type ModuleAnswer, type ModuleQuestion, ORDERS, type WarmOrder } from "./warm-order.js";
import { isProjectFile } from "../../../child/javascript/callers.js";
import { compileCommonJs } from "../../../child/javascript/internals.js";
import { readLine, writeLine } from "../../../child/javascript/wire.js";

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

type Compiled = (...parameters: unknown[]) => void;

const compiled = new Map<string, Compiled>();
const resolved = new Map<string, string>();

/** Installed packages are loaded once, and shared by all trials. */
export function loadAfresh({ file, overlay, suffix }: WarmOrder, root: string): void {
  const instances = new Map<string, { exports: unknown }>();

  function load(path: string): unknown {
    if (instances.has(path)) return instances.get(path)!.exports;
    const module = { exports: {}, id: path, filename: path };
    instances.set(path, module);
    const real = createRequire(path);
    const require = (specifier: string): unknown => {
      const target = isBuiltin(specifier) ? specifier : resolve(specifier, path, real);
      return isProjectFile(root, target) ? load(target) : real(target);
    };
    if (path.endsWith(".json")) return (module.exports = JSON.parse(readFileSync(path, "utf8")) as object);
    const body =
      path in overlay
        ? (compileFunction(overlay[path]!, PARAMETERS, { filename: path }) as Compiled)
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
    resolved.set(key, ask({ type: "resolve", specifier, importer }).path ?? real.resolve(specifier));
  return resolved.get(key)!;
}

/** Only Node's own loader applies a source map, so it is given a module that exports the body as a function. */
function bodyOf(path: string, suffix: string): Compiled {
  if (!compiled.has(path + suffix)) {
    const { source } = ask({ type: "load", path });
    const wrapped = `module.exports = function (${PARAMETERS.join()}) {${source}${suffix}}`;
    compiled.set(path + suffix, compileCommonJs(wrapped, path) as Compiled);
  }
  return compiled.get(path + suffix)!;
}

function ask(question: ModuleQuestion): ModuleAnswer {
  writeLine(ORDERS, question);
  const answer = readLine<ModuleAnswer>(ORDERS);
  if (answer.error !== undefined) throw new SyntaxError(answer.error);
  return answer;
}
