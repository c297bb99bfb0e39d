// `bun test`, behind `npm test`.
import { otherRunners } from "../../../tests/conformance/describe-it.js";
import { runnerSuite } from "../runner-suite.js";

export const suite = runnerSuite(
  "bun",
  {
    manifest: { type: "module", scripts: { test: "bun test 2>&1" } },
    exports: "export { sorted, total };\n",
    imports: (module) =>
      `import { expect, test } from "bun:test";\nimport { sorted, total } from "${module}";`,
    orders: 12000,
    packages: otherRunners,
  },
  { command: ["npm", "test"], prints: /300 pass/ },
);
