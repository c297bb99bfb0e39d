// A committed project with one promise, for changes to be made to and judged by the gate.
import { rmSync } from "node:fs";
import { committed, named, read, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import type { Project } from "../support/project.js";

export const SOURCE = "src/fees.js";
export const TEST = "tests/fees.test.js";
export const HELPER = "tests/costs.js";

export const FILES = {
  "package.json": '{ "type": "module" }',
  "msdmd.json": '{ "undeclared": "none" }',
  [SOURCE]: `${contracts("//", { id: "promise", given: "a large amount", then: "the fee is capped" })}
export function fee(amount) {
  return Math.min(amount / 10, 25);
}
`,
  [HELPER]: `import assert from "node:assert/strict";
export const costs = (actual, expected) => assert.equal(actual, expected);
`,
  [TEST]: `${checks("//", { id: "check_cap", call: "self::caps the charge" })}
import { test } from "node:test";
import { fee } from "../src/fees.js";
import { costs } from "./costs.js";
test("caps the charge", () => {
  costs(fee(100), 10);
  costs(fee(1000), 25);
});
`,
};

export const HIGHER_CAP = falsifiers("promise", [
  SOURCE,
  "10, 25)",
  "10, 26)",
  { why: "the cap is too high" },
]);

export const shop = (more = {}) => committed(repository({ ...FILES, ...more }));

/** Each edit is a file, the text to find in it, and what to put there. */
export function edited(project: Project, ...edits: [string, string | RegExp, string][]) {
  for (const [file, find, replace] of edits) {
    const [before, after] = [read(project, file), read(project, file).replaceAll(find, replace)];
    if (before === after) throw new Error(`${file} does not hold ${find}`);
    project.write({ [file]: after });
  }
  return project;
}

export function without(project: Project, ...files: string[]) {
  for (const file of files) rmSync(project.path(file));
  return project;
}

export const gate = (project: Project, ...args: string[]) =>
  project.json(["gate", "--against", "main", ...args]);

/** Everything that a report holds against a change, on one line each. */
export function findings({ failures, approval, listed }) {
  return [
    ...named(failures).map((each) => `FAIL ${each}`),
    ...named(approval?.items ?? []).map((each) => `APPROVE ${each}`),
    ...named(listed).map((each) => `REVIEW ${each}`),
  ];
}
