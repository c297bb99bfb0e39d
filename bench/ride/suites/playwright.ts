// Playwright, with no browser, behind `npm test`.
import { otherRunners } from "../../../tests/conformance/describe-it.js";
import { runnerSuite } from "../runner-suite.js";

export const suite = runnerSuite(
  "playwright",
  {
    manifest: { type: "module", scripts: { test: "playwright test 2>&1" } },
    exports: "export { sorted, total };\n",
    imports: (module) =>
      `import { expect, test } from "@playwright/test";\nimport { sorted, total } from "${module}";`,

    packages: otherRunners,
  },
  { command: ["npm", "test"], prints: /300 passed/ },
);
