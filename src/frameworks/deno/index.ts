// `deno test`: how a file that uses it is recognised, and how it registers tests.
import type { RegisteringRules } from "../../languages/javascript/outline/registering-rules.js";
import type { Framework } from "../framework.js";

const rules: RegisteringRules = {
  modules: ["Deno", "@std/testing/bdd", "jsr:@std/testing/bdd"],
  globalObject: "Deno",
  tests: ["test", "it"],
  suites: ["describe"],
  modifiers: ["only", "ignore", "skip"],
};

export const deno: Framework = {
  name: "deno",
  language: "javascript",
  discovery: { claims: (file) => /(?:^|[/._])test\.\w+$/.test(file) || undefined, rules },
};
