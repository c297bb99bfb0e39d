// How a file that uses node:test is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Discovery } from "../discovery.js";

const TEST_FILE = /(?:[.-]test|(?:^|\/)test(?:-[^/]*)?)\.\w+$/;

export const discovery: Discovery<RegisteringRules> = {
  claims: (file) => TEST_FILE.test(file) || undefined,
  rules: {
    modules: ["node:test"],
    tests: ["test", "it"],
    suites: ["describe", "suite"],
    modifiers: ["only", "skip", "todo", "expectFailure"],
    defaultExport: "test",
  },
};
