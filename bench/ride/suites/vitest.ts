// The checkout's vitest, with its default settings.
import { runnerSuite } from "../runner-suite.js";
import type { Suite } from "../suite.js";

export const suite = vitestSuite();

export function vitestSuite(size?: number): Suite {
  return runnerSuite(
    "vitest",
    {
      manifest: { type: "module", scripts: { test: "vitest run" } },
      exports: "export { sorted, total };\n",
      imports: (module) =>
        `import { expect, test } from "vitest";\nimport { sorted, total } from "${module}";`,
    },
    { command: ["node_modules/.bin/vitest", "run"], prints: /300 passed/ },
    size,
  );
}
