// Applies the adjustments to `import`. The same hooks serve in Node's loader thread, where `next` gives promises.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Adjustments } from "./adjustments.js";
import type { ModuleHooks } from "./registration.js";

interface ResolvedModule {
  url: string;
  format?: string;
}

interface Loaded {
  format?: string;
  source?: string | ArrayBuffer | null;
}

export function importHooks(adjustments: Adjustments): Required<ModuleHooks> {
  return {
    resolve(specifier, context, next) {
      const importer = pathOf(context.parentURL);
      const [, bare = "", query = ""] = /^(.[^?]*)(.*)$/s.exec(specifier) ?? [];
      const own = importer && !isBuiltin(specifier) ? adjustments.resolve(bare, importer) : undefined;
      const settle = (resolved: ResolvedModule): ResolvedModule => {
        const path = pathOf(resolved.url);
        if (path === undefined) return resolved;
        const source = adjustments.sourceOf(path, importer);
        const url = pathToFileURL(source).href + new URL(resolved.url).search;
        if (adjustments.isUndeclaredModule(source, (each) => readFileSync(each, "utf8")))
          return { url, format: "module" };
        return source === path ? resolved : { url };
      };
      if (own === undefined) return whenReady(next(specifier, context), settle);
      return { ...settle({ url: pathToFileURL(own).href + query }), shortCircuit: true };
    },
    load(url, context, next) {
      const path = pathOf(url);
      if (path === undefined || !adjustments.mayChange(path)) return next(url, context);
      return whenReady(next(url, context), (loaded: Loaded) => {
        // CommonJS without a source goes on to `require`, which has hooks of its own.
        if (!loaded.source) return loaded;
        const saved =
          typeof loaded.source === "string" ? loaded.source : new TextDecoder().decode(loaded.source);
        const format = loaded.format?.startsWith("module") ? "module" : "commonjs";
        return { ...loaded, source: adjustments.textFor(path, saved, format) };
      });
    },
  };
}

function whenReady<Value>(value: unknown, then: (value: Value) => unknown): unknown {
  return value instanceof Promise ? (value as Promise<Value>).then(then) : then(value as Value);
}

function pathOf(url: string | undefined): string | undefined {
  return url?.startsWith("file:") ? fileURLToPath(url) : undefined;
}
