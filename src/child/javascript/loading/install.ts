// Puts the adjustments beneath whichever loader the process goes on to register.
import fs from "node:fs";
import { isBuiltin, register, syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isMainThread, parentPort } from "node:worker_threads";
import { callersOf } from "../callers.js";
import { aroundRequireResolution } from "../internals.js";
import { Adjustments } from "./adjustments.js";
import { importHooks } from "./import-hooks.js";
import { registerInThread } from "./registration.js";
import { LOADING_VARIABLE, type LoadingSettings } from "./settings.js";

/** The files of Node's `require`, and of the loaders that read a module's text themselves. */
const LOADER = /^node:internal\/modules\/|\/node_modules\/(?:tsx|jiti)\//;

export function installLoading(): void {
  const given = process.env[LOADING_VARIABLE];
  const isLoaderThread = !isMainThread && !parentPort;
  if (!given || isLoaderThread) return;
  const settings: LoadingSettings = { entry: process.argv[1], ...(JSON.parse(given) as LoadingSettings) };
  const adjustments = new Adjustments(settings);
  hookRequire(adjustments);
  if (!settings.standsInForBuild && !settings.isImported) return;
  if (registerInThread) registerInThread(importHooks(adjustments));
  else register(pathToFileURL(join(__dirname, "loader-thread.cjs")), { data: settings });
}

function hookRequire(adjustments: Adjustments): void {
  aroundRequireResolution((specifier, importer, next) =>
    isBuiltin(specifier)
      ? next(specifier)
      : adjustments.sourceOf(next(adjustments.resolve(specifier, importer) ?? specifier), importer),
  );
  // No hook comes between a CommonJS loader and the file that it compiles, so the read itself is changed.
  const apply = (read: typeof fs.readFileSync, self: unknown, args: unknown[]): unknown => {
    const [path] = args;
    const saved: unknown = Reflect.apply(read, self, args);
    if (typeof path !== "string" || typeof saved !== "string" || !adjustments.mayChange(path)) return saved;
    const reader = callersOf(apply, 4).find((file) => !file.startsWith(`${__dirname}/`)) ?? "";
    return LOADER.test(reader) ? adjustments.textFor(path, saved, "commonjs") : saved;
  };
  fs.readFileSync = new Proxy(fs.readFileSync, { apply });
  syncBuiltinESMExports();
}
