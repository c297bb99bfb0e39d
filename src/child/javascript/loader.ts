// Loads the test file, with TypeScript for `require`, and the frameworks behind msdmd's filter.
import Module, { createRequire, isBuiltin, register } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ask, isInstalled, MAIN_THREAD_PIPE } from "./ask.js";

interface LoadingModule {
  filename: string | null;
  _compile(source: string, filename: string, format?: string): unknown;
}

interface Internals {
  _load(specifier: string, parent: LoadingModule | undefined, ...rest: unknown[]): unknown;
  _resolveFilename(specifier: string, parent: LoadingModule | undefined, ...rest: unknown[]): string;
  _extensions: Record<string, (module: LoadingModule, filename: string) => void>;
  prototype: LoadingModule;
}

export interface Loader {
  filter(name: string, real: unknown): unknown;
  /** Node loads what a required ES module imports without any hook. */
  onUnseenImports(): void;
}

let hasImportHooks = false;

export async function loadTestFile(
  file: string,
  format: "module" | "commonjs",
  loader: Loader,
): Promise<void> {
  hookRequire(file, loader);
  if (format === "commonjs") return void createRequire(file)(file);
  await import(pathToFileURL(file).href);
}

/** The hooks run in a thread of their own, which CommonJS checks need not wait for. */
export function hookImport(): void {
  if (hasImportHooks) return;
  hasImportHooks = true;
  // That thread is msdmd's own, and not one that the check started.
  const { emit } = process;
  process.emit = ((name: string, ...args: unknown[]) =>
    name !== "worker" && Reflect.apply(emit, process, [name, ...args])) as typeof emit;
  register(pathToFileURL(join(__dirname, "hooks.js")));
  process.nextTick(() => (process.emit = emit));
}

function hookRequire(entry: string, loader: Loader): void {
  const internals = Module as unknown as Internals;
  const { _load: load, _resolveFilename: resolveFilename } = internals;
  const { _compile: compile } = internals.prototype;
  const isProjects = (parent: LoadingModule | undefined): parent is LoadingModule & { filename: string } =>
    !!parent?.filename && !isInstalled(parent.filename);
  const served = (path: string): string =>
    ask(MAIN_THREAD_PIPE, { type: "load", path, by: "require" }).source!;

  internals._load = function (specifier, parent, ...rest) {
    const real = load.call(this, specifier, parent, ...rest);
    return specifier === "node:test" || (specifier === "tap" && isProjects(parent))
      ? loader.filter(specifier, real)
      : real;
  };
  internals._resolveFilename = function (specifier, parent, ...rest) {
    const isOurs =
      isProjects(parent) && !isBuiltin(specifier) && !(rest[1] as { paths?: unknown } | undefined)?.paths;
    const path = isOurs
      ? ask(MAIN_THREAD_PIPE, { type: "resolve", specifier, importer: parent.filename }).path
      : undefined;
    return resolveFilename.call(this, path ?? specifier, parent, ...rest);
  };
  for (const extension of [".ts", ".tsx", ".cts", ".mts", ".jsx"]) {
    internals._extensions[extension] = (module, path) => void module._compile(served(path), path, "commonjs");
  }
  internals.prototype._compile = function (saved, path, format) {
    if (isInstalled(path)) return compile.call(this, saved, path, format);
    const answer = ask(MAIN_THREAD_PIPE, { type: "load", path, by: "require" });
    const source = path === entry ? answer.source! : saved;
    if (/\bimport\s*\(/.test(source)) hookImport();
    if (format !== "commonjs" && /^\s*(?:import|export)\b[^(]*["']\.\.?\//m.test(source))
      loader.onUnseenImports();
    return compile.call(this, source, path, format);
  };
}
