// Playwright Test: how a file that uses it is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Framework } from "../framework.js";

const rules: RegisteringRules = {
  modules: ["@playwright/test", "playwright/test"],
  tests: ["test"],
  suites: ["describe"],
  modifiers: ["only", "skip", "fixme", "fail", "serial", "parallel"],
  curried: ["extend"],
  defaultExport: "test",
  hasConditions: true,
};

export const playwright: Framework = {
  name: "playwright",
  language: "javascript",
  discovery: { claims: (file) => /\.(?:test|spec)\.\w+$/.test(file) || undefined, rules },
};
