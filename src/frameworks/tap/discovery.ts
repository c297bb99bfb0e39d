// How a file that uses tap is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Discovery } from "../discovery.js";

export const discovery: Discovery<RegisteringRules> = {
  rules: {
    modules: ["tap"],
    tests: ["test"],
    suites: [],
    modifiers: ["only", "skip", "todo"],
    defaultExport: "root",
    rootName: "t",
  },
};
