// How a file that uses vitest is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Discovery } from "../discovery.js";

/** Type tests are `*.test-d.ts`, and projects name other kinds after that pattern. */
const TEST_FILE = /(?:[.-](?:test|spec)|\.(?:test|spec)-\w+)\.\w+$/;

export const discovery: Discovery<RegisteringRules> = {
  claims: (file) => TEST_FILE.test(file) || undefined,
  rules: {
    modules: ["vitest", "@fast-check/vitest"],
    tests: ["test", "it"],
    suites: ["describe", "suite"],
    modifiers: ["only", "skip", "todo", "concurrent", "sequential", "shuffle", "fails"],
    curried: ["skipIf", "runIf", "extend"],
    retitling: ["prop"],
    tables: ["each", "for"],
    globals: ["expect", "vi", "beforeAll", "beforeEach", "afterAll", "afterEach"],
  },
};
