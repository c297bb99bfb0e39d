import { conforms } from "./conformance.js";
import { describeIt, otherRunners, withPackages } from "./describe-it.js";

const fixture = describeIt({
  extension: "js",
  imports: 'import { test as it } from "@playwright/test";\nconst { afterAll, beforeEach, describe } = it;',
  afterAll: "afterAll",
  more: `it.fail("is broken", () => { assert.strictEqual(1, 2); });
it.skip(process.pid < 0, "a condition is no test");`,
  // Playwright refuses two tests with one title.
  calls: { is_expected_to_fail: "is broken", same_path_twice: null },
});

conforms({
  ...fixture,
  ordinary: fixture.ordinary.replaceAll(/^it\("twice".*\n/gm, ""),
  prepare: (project) => withPackages(project, { type: "module" }, otherRunners),
  command: (file) => ["node_modules/.bin/playwright", "test", file],
});
