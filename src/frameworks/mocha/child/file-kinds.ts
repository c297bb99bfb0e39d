// Tells mocha's test files from those that set things up, by their text, before either is loaded.
import { existsSync, readFileSync } from "node:fs";

const REGISTRATION = /(?<![.\w])(?:describe|context|it|specify|suite|test)(?:\.\w+)?\s*\(/;
const ROOT_HOOK = /^(?:before|after|beforeEach|afterEach|setup|teardown|suiteSetup|suiteTeardown)\s*\(/m;

export function holdsTests(file: string): boolean {
  return REGISTRATION.test(textOf(file));
}

/** A hook at the top level of a file runs for the tests of every file. */
export function concernsOtherFiles(file: string): boolean {
  return !holdsTests(file) || ROOT_HOOK.test(textOf(file));
}

function textOf(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}
