import { conforms } from "./conformance.js";
import { describeIt, TABLES, withPackages } from "./describe-it.js";

conforms({
  ...describeIt({
    extension: "js",
    imports: 'import { afterAll, beforeEach, describe, it } from "vitest";',
    afterAll: "afterAll",
    more: `${TABLES.more}
it.for([1, 2])("some row %i", (n, { skip }) => { if (n === 2) skip(); });
it.fails("is broken", () => { assert.strictEqual(1, 2); });`,
    calls: { ...TABLES.calls, parametrized_case_skips: "some row %i", is_expected_to_fail: "is broken" },
  }),
  prepare: (project) => withPackages(project, { type: "module", scripts: { test: "vitest run" } }),
  command: (file) => ["node_modules/.bin/vitest", "run", file],
});
