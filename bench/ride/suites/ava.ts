// AVA, behind `npm test`.
import { otherRunners } from "../../../tests/conformance/describe-it.js";
import { EXPECT, runnerSuite } from "../runner-suite.js";

export const suite = runnerSuite(
  "ava",
  {
    manifest: { type: "module", ava: { failWithoutAssertions: false }, scripts: { test: "ava 2>&1" } },
    exports: "export { sorted, total };\n",
    imports: (module) => `import test from "ava";\n${EXPECT}\nimport { sorted, total } from "${module}";`,

    packages: otherRunners,
  },
  { command: ["npm", "test"], prints: /300 tests passed/ },
);
