// Loads Node's modules and the large dependencies by `require`, so only once a command reaches code that uses them.
// An `import` would load them all at start-up, and run every lazy getter of Node's modules too.
import type { Plugin } from "esbuild";

const ON_DEMAND = /^(?:node:.+|yaml|diff|get-tsconfig|\.\/typescript-parser\.cjs)$/;

export const requireOnDemand: Plugin = {
  name: "require-on-demand",
  setup(bundle) {
    bundle.onResolve({ filter: ON_DEMAND }, ({ path, kind }) =>
      kind === "require-call" ? { path, external: true } : { path, namespace: "on-demand" },
    );
    bundle.onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};
