// Projects that use the real vitest or jest, and the cases that both must judge alike.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Cases } from "./cases.js";
import { CHECKOUT, type Project } from "./project.js";

export type Runner = "vitest" | "jest";

/** RUNNER_MODULES names another node_modules folder, to try other versions of the runners. */
export function withRunner(project: Project, runner: Runner, manifest: object = {}) {
  symlinkSync(process.env.RUNNER_MODULES ?? join(CHECKOUT, "node_modules"), project.path("node_modules"));
  return project.write({
    "package.json": JSON.stringify({ devDependencies: { [runner]: "*" }, ...manifest }),
  });
}

const NAMES = "afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, test";
const IMPORTS = {
  vitest: `import { ${NAMES}, vi } from "vitest";\n`,
  jest: `const { ${NAMES} } = require("@jest/globals");\n`,
};

/** Each case's code gets the runner's imports, and calls the test titled "a" unless it says otherwise. */
export function casesFor(runner: Runner, cases: Cases): Cases {
  return Object.fromEntries(
    Object.entries(cases).map(([id, [expected, code, call = "a"]]) => [
      id,
      [expected, IMPORTS[runner] + code, call],
    ]),
  );
}

const FAILS = "() => { expect(1).toBe(2); }";
const EXITS = "() => { process.reallyExit(3); }";

export const SELECTION: Cases = {
  alone: [
    "PASS",
    `describe("s", () => { beforeAll(${EXITS}); test("b", ${EXITS}); }); test("a", () => {}); test("a more", ${EXITS});`,
  ],
  hooks: [
    "PASS",
    `let n = 0; beforeAll(() => { n += 1; });
     describe("s", () => { beforeEach(() => { n *= 5; }); it.only("a", () => { expect(n).toBe(5); }); });`,
  ],
  other_is_only: [
    "FAIL assertion",
    `describe.only("o", () => { test.only("b", () => {}); }); describe("s", () => { test("a", ${FAILS}); });`,
  ],
  regex_title: [
    "FAIL assertion",
    `test("sum(1+1) é🙂", ${FAILS}); test("sum11 é🙂", () => {});`,
    "sum(1+1) é🙂",
  ],
  never_registered: [
    "ERROR not-run",
    `if (false) test("a", () => {}); test.each(["a"])("%s", () => {}); test("a b", () => {});`,
  ],
  other_suite: [
    "ERROR not-run",
    `describe("s", () => { if (false) test("a", () => {}); test("b", () => {}); }); for (const name of ["a"]) test(name, () => {});`,
  ],
  title_used_again: ["PASS", `const named = (title, body) => body; test("a", named("a", () => {}));`],
  skip: ["SKIP skipped", `describe.skip("s", () => { test("a", () => {}); });`],
  todo: ["SKIP skipped", `test.todo("a");`],
  table: [
    "PASS",
    `describe.each([1, 2])("s %i", () => { test.each([1, 2])("row %i", () => {}); }); test("row 3", ${EXITS});`,
    "row %i",
  ],
  table_row_fails: [
    "FAIL assertion",
    "test.each`\n n\n ${1}\n ${2}\n ${1}\n`('row $n', ({ n }) => { expect(n).toBe(1); });",
    "row $n",
  ],
  table_cut_short: [
    "ERROR crash",
    `test.each([1, 2])("row %i", (n) => { if (n === 2) process.reallyExit(0); });`,
    "row %i",
  ],
  function: [
    "PASS",
    `let n = 0; beforeEach(() => { n++; }); function check() { expect(n).toBe(1); } test("b", ${EXITS});`,
    "check",
  ],
  function_returns_false: ["ERROR returned-value", "const check = () => false;", "check"],
  function_in_table: [
    "FAIL assertion",
    "function check(n) { expect(n).toBe(1); } test.each([1])('x %i', check); test.each([2])(`y ${0} %i`, check);",
    "check",
  ],
};

export const ENDINGS: Cases = {
  throws: ["ERROR exception", `test("a", () => { throw "text"; });`],
  node_assert: [
    "FAIL assertion",
    `test("a", () => { process.getBuiltinModule("assert").strictEqual("1", 2); });`,
  ],
  too_few_assertions: ["FAIL assertion", `test("a", () => { expect.assertions(1); });`],
  does_not_reject: [
    "FAIL assertion",
    `test("a", async () => { await expect(Promise.resolve(1)).rejects.toBe(1); });`,
  ],
  own_matcher: [
    "FAIL assertion",
    `expect.extend({ toBeOdd: () => ({ pass: false, message: () => "even" }) }); test("a", () => { expect(2).toBeOdd(); });`,
  ],
  exits: ["ERROR crash", `test("a", () => { process.exit(0); });`],
  killed: ["ERROR crash", `test("a", () => { process.kill(process.pid, "SIGKILL"); });`],
  asserts_on_import: ["ERROR load", `test("a", () => {}); expect(1).toBe(2);`],
  before_all_fails: ["ERROR load", `describe("s", () => { beforeAll(${FAILS}); test("a", () => {}); });`],
  before_each_fails: ["ERROR load", `beforeEach(${FAILS}); test("a", () => {});`],
  after_all_fails: ["ERROR crash", `afterAll(${FAILS}); test("a", () => {});`],
  leaves_timers: ["PASS", `test("a", () => { setInterval(() => {}, 10); setTimeout(() => {}, 600_000); });`],
  own_timeout: ["ERROR timeout", `test("a", () => new Promise(() => {}), 50);`],
  missing_snapshot: ["FAIL assertion", `test("a", () => { expect(1).toMatchSnapshot(); });`],
  missing_inline_snapshot: ["FAIL assertion", `test("a", () => { expect(1).toMatchInlineSnapshot(); });`],
};

export const OWN_WAYS: Record<Runner, Cases> = {
  vitest: {
    expected_to_fail: ["SKIP skipped", `test.fails("a", ${FAILS});`],
    skips_itself: ["SKIP skipped", `test("a", ({ skip }) => skip());`],
    no_body: ["SKIP skipped", `test("a");`],
    empty_table: ["ERROR not-run", `test.for([])("row %i", () => {}); test("row 1", () => {});`, "row %i"],
    retried: ["ERROR flaky", `let n = 0; test("a", { retry: 2 }, () => { expect(n++).toBe(1); });`],
    soft: ["FAIL assertion", `test("a", () => { expect.soft(1).toBe(2); });`],
    unawaited: ["FAIL assertion", `test("a", () => { expect(Promise.resolve(1)).resolves.toBe(2); });`],
    exits_on_import: ["ERROR load", `test("a", () => {}); process.exit(0);`],
    generator: ["ERROR returned-value", `function* body() {} test("a", () => body.call());`],
    fixture: [
      "PASS",
      `const fixed = test.extend({ n: async ({}, use) => use(3) });
       fixed.for([3])("row %i", (row, { n }) => { vi.useFakeTimers(); expect(n).toBe(row); });`,
      "row %i",
    ],
  },
  jest: {
    expected_to_fail: ["SKIP skipped", `test.failing("a", ${FAILS});`],
    empty_table: ["ERROR exception", `test.each([])("row %i", () => {}); test("row 1", () => {});`, "row %i"],
    retried: ["ERROR flaky", `jest.retryTimes(2); let n = 0; test("a", () => { expect(n++).toBe(1); });`],
    retried_in_vain: ["FAIL assertion", `jest.retryTimes(2); test("a", ${FAILS});`],
    concurrent: [
      "FAIL assertion",
      `test.concurrent.each([1])("row %i", async ${FAILS}); test.concurrent("b", async ${EXITS});`,
      "row %i",
    ],
    exits_on_import: ["ERROR crash", `test("a", () => {}); process.exit(0);`],
    unawaited: [
      "ERROR crash",
      `test("a", () => { setImmediate(() => expect(Promise.resolve(1)).resolves.toBe(2)); });`,
    ],
    callback: ["ERROR exception", `test("a", (done) => { setTimeout(() => done(new Error("no")), 20); });`],
    fake_timers: ["PASS", `test("a", () => { jest.useFakeTimers(); setTimeout(${FAILS}, 10); });`],
  },
};
