// How a file that uses mocha is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Discovery } from "../discovery.js";

export const discovery: Discovery<RegisteringRules> = {
  rules: {
    modules: ["mocha"],
    tests: ["it", "xit", "test", "specify", "xspecify"],
    suites: ["describe", "xdescribe", "suite", "context", "xcontext"],
    ordinaryWords: ["specify", "xspecify", "context", "xcontext"],
    modifiers: ["only", "skip"],
  },
};
