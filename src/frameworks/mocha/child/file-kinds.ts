// Tells mocha's test files from those that set things up, by their text, before either is loaded.
import { existsSync, readFileSync } from "node:fs";

const REGISTRATION = /(?<![.\w])(?:describe|context|it|specify|suite|test)(?:\.\w+)?\s*\(/;
const HOOK_AROUND_TESTS = /^(?:before|beforeEach|afterEach|setup|teardown|suiteSetup)\s*\(/m;
const LAST_HOOK = /^(?:after|suiteTeardown)\s*\(/m;

/** A file with no tests may set things up, and a hook at the top level of a file runs for the tests of every file. */
export function preparesOtherFiles(file: string): boolean {
  const text = textOf(file);
  return !REGISTRATION.test(text) || HOOK_AROUND_TESTS.test(text);
}

/** Once it is loaded, its last hook can fail the tests of every file too. */
export function concernsOtherFiles(file: string): boolean {
  return preparesOtherFiles(file) || LAST_HOOK.test(textOf(file));
}

function textOf(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}
