// The checkout's jest, with its default settings.
import { runnerSuite } from "../runner-suite.js";

export const suite = runnerSuite(
  "jest",
  {
    manifest: { scripts: { test: "jest" } },
    exports: "module.exports = { sorted, total };\n",
    imports: (module) => `const { sorted, total } = require("${module}");`,
  },
  { command: ["node_modules/.bin/jest"], prints: /300 passed/ },
);
