// JavaScript test runners that msdmd knows of and does not serve. Their checks resolve, and then say why they cannot run.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Framework } from "../framework.js";

/** What each is imported from, by its name. */
const MODULES: Record<string, string[]> = {
  cypress: ["cypress"],
  japa: ["@japa/runner"],
  jasmine: ["jasmine"],
  lab: ["@hapi/lab"],
  poku: ["poku"],
  qunit: ["qunit"],
  rstest: ["@rstest/core"],
  tape: ["tape"],
  testcafe: ["testcafe"],
  uvu: ["uvu"],
  webdriverio: ["@wdio/globals"],
  zora: ["zora"],
};

export const unserved: Framework[] = Object.entries(MODULES).map(([name, modules]) => {
  const rules: RegisteringRules = { modules, tests: [], suites: [], modifiers: [], defaultExport: "test" };
  const whyUnserved = `this file is written for ${name}, which msdmd does not serve: prove the contract with a test under another runner`;
  return { name, language: "javascript", whyUnserved, discovery: { rules } };
});
