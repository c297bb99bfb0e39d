// `bun test`: how a file that uses it is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Framework } from "../framework.js";

const rules: RegisteringRules = {
  modules: ["bun:test"],
  tests: ["test", "it"],
  suites: ["describe"],
  modifiers: ["only", "skip", "todo", "failing", "concurrent", "serial"],
  curried: ["if", "skipIf", "todoIf", "failingIf", "concurrentIf", "serialIf"],
  tables: ["each"],
};

export const bun: Framework = {
  name: "bun",
  language: "javascript",
  discovery: { claims: (file) => /[._](?:test|spec)\.\w+$/.test(file) || undefined, rules },
};
