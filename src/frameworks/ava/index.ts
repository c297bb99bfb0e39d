// AVA: how a file that uses it is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Framework } from "../framework.js";

const TEST_FILE = /(?:\.(?:test|spec)|(?:^|\/)test(?:-[^/]*)?)\.\w+$/;

const rules: RegisteringRules = {
  modules: ["ava"],
  tests: ["test"],
  suites: [],
  modifiers: ["only", "skip", "todo", "failing", "serial"],
  defaultExport: "test",
};

export const ava: Framework = {
  name: "ava",
  language: "javascript",
  discovery: { claims: (file) => TEST_FILE.test(file) || undefined, rules },
};
