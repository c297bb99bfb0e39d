// Reports the ES modules that a process loads, or looks for in vain. Node's loader reads them past `fs`.
import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { types } from "node:util";
import type { Observation } from "../../model/protocol/observation.js";
import { isProjectFile } from "./callers.js";
import { candidatesFor, isRelative } from "./candidates.js";
import { hasLoadedBuiltin } from "./internals.js";
import { registerInThread } from "./loading/registration.js";
import { observe, type InputObserver } from "./observe.js";
import { parsedScripts } from "./parsed-scripts.js";

const LAZY_IMPORT = /(?<![\w.$])import\((?:\s*["'`](\.[^"'`$]*)(["'`]\s*[,)])?|\s*(?:`\$|[\w$]))/g;

// Taken now, before they are watched or mocked.
const { existsSync, readFileSync } = fs;

/** Observes all that `observe` does, and modules too. Returns the function to call once the tests are over. */
export function observeWithModules(top: string, send: (observation: Observation) => void): () => void {
  let noteModules = (): void => {};
  noteModules = observeModules(
    observe(top, (observation) => {
      // A subprocess may rebuild what has been loaded, so msdmd must hear of that before it starts.
      if (observation.how === "everything") noteModules();
      send(observation);
    }),
  );
  return noteModules;
}

function observeModules(observer: InputObserver): () => void {
  for (const [, path] of process.execArgv.join("\0").matchAll(/--env-file(?:-if-exists)?[=\0]([^\0]+)/g))
    observer.note("read", path);
  const noteMissing = (specifier: string, importer: string): void => {
    if (isRelative(specifier) && isProjectFile(observer.top, importer))
      for (const path of candidatesFor(resolve(dirname(importer), specifier))) observer.note("read", path);
  };
  if (registerInThread) {
    registerInThread({
      resolve(specifier, context, next) {
        try {
          const resolved = next(specifier, context) as { url: string };
          if (resolved.url.startsWith("file:")) observer.note("read", new URL(resolved.url));
          return resolved;
        } catch (error) {
          const wanted = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
          if (context.parentURL?.startsWith("file:")) noteMissing(wanted, fileURLToPath(context.parentURL));
          throw error;
        }
      },
    });
    return () => {};
  }
  return () => {
    if (hasUnseenLoads()) for (const url of parsedScripts()) observer.noteEarlierRead(new URL(url));
    for (const file of observer.read().filter((path) => /\.[cm]?[jt]sx?$/.test(path) && existsSync(path)))
      for (const { start, isWhole } of lazyImportsIn(file)) {
        const path = resolve(dirname(file), start);
        // A computed name may mean any file of the folder that its fixed start leads to.
        if (!isWhole) observer.note("listed", /(?:^|\/)$/.test(start) ? path : dirname(path));
        else if (!candidatesFor(path).some(existsSync)) noteMissing(start, file);
      }
  };
}

/** Node 20 reads modules through `fs.promises`, except in a loader's thread and under `require`. */
function hasUnseenLoads(): boolean {
  if (!process.versions.node.startsWith("20.") || hasLoadedBuiltin("internal/modules/esm/hooks")) return true;
  return Object.values(createRequire(__filename).cache).some((each) =>
    types.isModuleNamespaceObject(each?.exports),
  );
}

/** The fixed start of each relative or computed specifier in a call of `import`. */
function lazyImportsIn(file: string): { start: string; isWhole: boolean }[] {
  try {
    return [...readFileSync(file, "utf8").matchAll(LAZY_IMPORT)].map(([, start = "", end]) => ({
      start,
      isWhole: end !== undefined,
    }));
  } catch {
    // A folder can have a script's name.
    return [];
  }
}
