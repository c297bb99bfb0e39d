// How a file that uses jest is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Discovery } from "../discovery.js";

const TEST_FILE = /\.(?:test|spec)\.\w+$/;

export const discovery: Discovery<RegisteringRules> = {
  claims: (file) => TEST_FILE.test(file) || undefined,
  rules: {
    modules: ["@jest/globals", "@fast-check/jest"],
    tests: ["test", "it", "xit", "fit", "xtest"],
    suites: ["describe", "xdescribe", "fdescribe"],
    modifiers: ["only", "skip", "todo", "concurrent", "failing"],
    retitling: ["prop"],
    tables: ["each"],
    globals: ["expect", "jest", "beforeAll", "beforeEach", "afterAll", "afterEach"],
  },
};
