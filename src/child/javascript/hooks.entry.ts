// Node's loader hooks: TypeScript for `import`, and the frameworks behind msdmd's filter.
import { isBuiltin, type LoadHook, type ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ask, HOOKS_THREAD_PIPE, isInstalled, TRANSPILED } from "./ask.js";

const FILTERED = "msdmd-filtered:";

const REPLACED_EXPORTS: Record<string, string> = {
  "node:test": "test, it, describe, suite, only, skip, todo, before, after, beforeEach, afterEach",
  tap: "t, test, only, skip, todo, plan",
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const importer = context.parentURL?.startsWith("file:") ? fileURLToPath(context.parentURL) : undefined;
  if (importer === undefined) return next(specifier, context);
  if (specifier === "node:test" || (specifier === "tap" && !isInstalled(importer))) {
    const { url } = await next(specifier, context);
    return { url: `${FILTERED}${encodeURIComponent(JSON.stringify([specifier, url]))}`, shortCircuit: true };
  }
  if (isInstalled(importer) || isBuiltin(specifier) || specifier.includes(":"))
    return next(specifier, context);
  const [, bare = "", query = ""] = /^(.[^?]*)(.*)$/.exec(specifier) ?? [];
  const { path } = ask(HOOKS_THREAD_PIPE, { type: "resolve", specifier: bare, importer });
  if (path === undefined) return next(specifier, context);
  const url = pathToFileURL(path).href + query;
  // TypeScript may import JSON without saying so.
  return path.endsWith(".json")
    ? { url, importAttributes: { type: "json" }, shortCircuit: true }
    : { url, shortCircuit: true };
};

export const load: LoadHook = async (url, context, next) => {
  if (url.startsWith(FILTERED))
    return { format: "module", source: filteredFramework(url), shortCircuit: true };
  const path = url.startsWith("file:") ? fileURLToPath(url) : undefined;
  if (path === undefined || (isInstalled(path) && !TRANSPILED.test(path))) return next(url, context);
  const { source, format } = ask(HOOKS_THREAD_PIPE, { type: "load", path, by: "import" });
  if (source === undefined) return next(url, context);
  // Without a source, CommonJS goes to the real `require`, which has hooks of its own.
  return format === "module"
    ? { format, source, shortCircuit: true }
    : { format: "commonjs", shortCircuit: true };
};

function filteredFramework(url: string): string {
  const [name, real] = JSON.parse(decodeURIComponent(url.slice(FILTERED.length))) as [string, string];
  return `import real from ${JSON.stringify(real)};
export * from ${JSON.stringify(real)};
const filtered = globalThis[Symbol.for("msdmd.harness")].filter(${JSON.stringify(name)}, real);
export default filtered;
export const { ${REPLACED_EXPORTS[name]} } = filtered;`;
}
