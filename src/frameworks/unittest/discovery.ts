// Which files and methods unittest and Django's runner collect.
import { type CollectingRules, isTestCase } from "../../languages/python/outline/rules.js";
import type { Discovery } from "../discovery.js";

/** Their pattern is `test*.py`. Outside a test folder, a name such as testing.py is more often source. */
const TEST_FILE = /(?:^|\/)(?:tests(?:_[^/]*)?|test_[^/]*|tests?\/(?:.*\/)?test[^/]*)\.py$/;

export const discovery: Discovery<CollectingRules> = {
  claims: (file) => TEST_FILE.test(file) || undefined,
  rules: {
    inClass(definition) {
      if (!isTestCase(definition)) return undefined;
      const hasTests = definition.members.some(
        ({ kind, name }) => kind === "function" && name.startsWith("test"),
      );
      return (name) => (hasTests ? name.startsWith("test") : name === "runTest");
    },
  },
};
