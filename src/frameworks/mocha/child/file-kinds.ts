// Tells mocha's test files from those that set things up, by their text, before either is loaded.
import { existsSync, readFileSync } from "node:fs";

const REGISTRATION = /(?<![.\w])(?:describe|context|it|specify|suite|test)(?:\.\w+)?\s*\(/;
const ROOT_HOOK = /^(?:before|after|beforeEach|afterEach|setup|teardown|suiteSetup|suiteTeardown)\s*\(/m;

/** A file with no tests may set things up, and a hook at the top level of a file runs for the tests of every file. */
export function concernsOtherFiles(file: string): boolean {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  return !REGISTRATION.test(text) || ROOT_HOOK.test(text);
}
