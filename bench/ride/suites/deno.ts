// `deno test`, behind `npm test`.
import { otherRunners } from "../../../tests/conformance/describe-it.js";
import { EXPECT, runnerSuite } from "../runner-suite.js";

export const suite = runnerSuite(
  "deno",
  {
    manifest: { type: "module", scripts: { test: "deno test 2>&1" } },
    exports: "export { sorted, total };\n",
    imports: (module) => `const test = Deno.test;\n${EXPECT}\nimport { sorted, total } from "${module}";`,
    packages: otherRunners,
  },
  { command: ["npm", "test"], prints: /300 passed/ },
);
