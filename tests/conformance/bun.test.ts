import { conforms } from "./conformance.js";
import { describeIt, otherRunners, TABLES, withPackages } from "./describe-it.js";

conforms({
  ...describeIt({
    extension: "js",
    imports: 'import { afterAll, beforeEach, describe, it } from "bun:test";',
    afterAll: "afterAll",
    more: `${TABLES.more}
const known = it.failing;
known("is broken", () => { assert.strictEqual(1, 2); });`,
    calls: { ...TABLES.calls, is_expected_to_fail: "is broken" },
  }),
  prepare: (project) => withPackages(project, { scripts: { test: "bun test" } }, otherRunners),
  command: (file) => ["npm", "test", "--", `./${file}`],
});
