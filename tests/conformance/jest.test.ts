import { conforms } from "./conformance.js";
import { describeIt, TABLES, withPackages } from "./describe-it.js";

conforms({
  ...describeIt({
    extension: "js",
    imports: "",
    afterAll: "afterAll",
    more: `${TABLES.more}\nit.failing("is broken", () => { assert.strictEqual(1, 2); });`,
    calls: { ...TABLES.calls, is_expected_to_fail: "is broken" },
  }),
  prepare: (project) => withPackages(project, { scripts: { test: "jest" }, jest: { transform: {} } }),
  command: (file) => ["node_modules/.bin/jest", file],
});
