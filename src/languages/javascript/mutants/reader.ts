// Mutation's reader for JavaScript and TypeScript.
import { fileURLToPath } from "node:url";
import type { Loader } from "esbuild";
import { parseSource, syntaxFault } from "../outline/syntax.js";
import { lineFinder } from "../../../parser/regions.js";
import type { MutantReader } from "../../mutating.js";
import { analyseSource } from "./sites.js";

const PROBES = JSON.stringify(fileURLToPath(new URL("./child/probes.cjs", import.meta.url)));

export const reader: MutantReader = {
  async analyse(file, text) {
    const source = parseSource(text, file);
    const fault = syntaxFault(source, lineFinder(text));
    return fault ? `line ${fault.line}: ${fault.message}` : analyseSource(source);
  },
  async compiles(file, text) {
    const { transform } = await import("esbuild");
    const loader = (/\.[cm]?ts$/.test(file) ? "ts" : file.endsWith(".tsx") ? "tsx" : "jsx") as Loader;
    return transform(text, { loader, logLevel: "silent" }).then(
      () => true,
      () => false,
    );
  },
  probeDefinition,
  forcedFailure: ';if (Date) throw new Error("msdmd forced this failure");',
};

/**
 * One line, which passes a strict type check and which no bundler resolves. The declaration is hoisted, so it is there
 * for a module that is called into before it has been evaluated.
 */
function probeDefinition(log: string, tag: number, watchedFolder?: string): string {
  // The main context is beyond the reach of a test runner's mocks and transforms.
  const load = JSON.stringify(`process.getBuiltinModule("module").createRequire(${PROBES})(${PROBES})`);
  const probes = `Object(globalThis).process.getBuiltinModule("vm").runInThisContext(${load})`;
  const fire = `${probes}.fire(${JSON.stringify(log)}, ${tag}, n, ${JSON.stringify(watchedFolder)})`;
  return `;function __msdmd__(n = 0) { const seen = Object(__msdmd__); if (!seen[n]) { seen[n] = true; ${fire}; } } __msdmd__(0);`;
}
