// Mutation's reader for JavaScript and TypeScript.
import type { Loader } from "esbuild";
import { parseSource, syntaxFault } from "../outline/syntax.js";
import { lineFinder } from "../../../parser/regions.js";
import type { MutantReader } from "../../mutating.js";
import { analyseSource } from "./sites.js";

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
  // A declaration is hoisted, so it is there for a module that is called into before it has been evaluated.
  probeDefinition: (log, tag) =>
    `;function __msdmd__(n) { const seen = (__msdmd__.seen ??= []); if (seen[n]) return; seen[n] = true; ` +
    `globalThis.process.getBuiltinModule("fs").appendFileSync(${JSON.stringify(log)}, "${tag} " + n + "\\n"); } __msdmd__(0);`,
  forcedFailure: ';if (Date) throw new Error("msdmd forced this failure");',
};
