// === CHECKS ===
// id: check_no_false_green_functions
//   proves: pass_needs_a_finished_check
//   call: self::a plain function passes only by running to its end and returning nothing
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_no_false_green_node_test
//   proves: pass_needs_a_finished_check
//   call: self::a node:test registration runs alone, with its hooks
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_no_false_green_tap
//   proves: pass_needs_a_finished_check
//   call: self::a tap registration runs alone, with its hooks
//   timeout: 300
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { type Cases, expectedOf, outcomesOf, projectOf, resultFor } from "../../support/cases.js";

const ASSERT = 'import assert from "node:assert/strict";\n';

t.test("a plain function passes only by running to its end and returning nothing", async (t) => {
  const fake = `JSON.stringify({ type: "end", key: 0, outcome: { status: "PASS" } }) + "\\n"`;
  const cases: Cases = {
    passes: ["PASS", "export function check() {}"],
    not_exported: ["PASS", "const check = async () => { await null; };"],
    fails: ["FAIL assertion", `${ASSERT}export function check() { assert.equal(1, 2); }`],
    chai: [
      "FAIL assertion",
      'import { expect } from "chai"; export function check() { expect(1).to.equal(2); }',
    ],
    throws: ["ERROR exception", "export function check() { null.x; }"],
    throws_nothing: ["ERROR exception", "export function check() { throw undefined; }"],
    exits: ["ERROR crash", "export function check() { process.exit(0); }"],
    really_exits: ["ERROR crash", "export function check() { process.reallyExit(0); }"],
    exits_on_import: ["ERROR crash", "export function check() {}\nprocess.exit(0);"],
    exits_later: ["ERROR crash", "export function check() { setTimeout(() => process.exit(0), 10); }"],
    exit_code: ["ERROR crash", "export function check() { process.exitCode = 1; }"],
    signal: ["ERROR crash", 'export function check() { process.kill(process.pid, "SIGKILL"); }'],
    never_settles: ["ERROR crash", "export function check() { return new Promise(() => {}); }"],
    import_never_settles: ["ERROR crash", "export function check() {}\nawait new Promise(() => {});"],
    unawaited_rejection: ["ERROR crash", 'export function check() { Promise.reject(new Error("x")); }'],
    unawaited_assertion: [
      "ERROR crash",
      `${ASSERT}export function check() { assert.rejects(async () => {}); }`,
    ],
    late_assertion: [
      "ERROR crash",
      `${ASSERT}export function check() { setTimeout(() => assert.fail(), 100); }`,
    ],
    swallowed_rejection: [
      "ERROR crash",
      'process.on("unhandledRejection", () => {}); export function check() { Promise.reject(1); }',
    ],
    swallowed_exception: [
      "ERROR crash",
      'process.on("uncaughtException", () => {}); export function check() { setTimeout(() => null.x); }',
    ],
    returns_false: ["ERROR returned-value", "export const check = () => false;"],
    returns_true: ["ERROR returned-value", "export const check = async () => true;"],
    returns_generator: ["ERROR returned-value", "function* body() {}\nexport const check = () => body();"],
    asserts_on_import: ["ERROR load", `${ASSERT}export function check() {}\nassert.fail();`],
    missing_import: ["ERROR load", 'import "./absent.js"; export function check() {}'],
    syntax_error: ["ERROR load", "export function check() {}\nconst = ;"],
    prints_result: [
      "ERROR crash",
      `import fs from "node:fs"; export function check() { for (const fd of [1, 2]) fs.writeSync(fd, ${fake}); process.reallyExit(0); }`,
    ],
    empty_stdin: [
      "PASS",
      `${ASSERT}import fs from "node:fs"; export function check() { assert.equal(fs.readFileSync(0, "utf8"), ""); }`,
    ],
    no_git_variables: [
      "PASS",
      `${ASSERT}export function check() { assert.equal(process.env.GIT_INDEX_FILE ?? process.env.GIT_DIR, undefined); }`,
    ],
  };
  const env = { GIT_INDEX_FILE: "/nowhere", GIT_DIR: "/nowhere" };
  const report = projectOf("mjs", cases).install("chai").json(["run"], { env });
  t.strictSame(outcomesOf(report), expectedOf(cases));
  t.match(resultFor(report, "never_settles").message, "never settled");
  t.equal(report.status, 1);
});

t.test("a node:test registration runs alone, with its hooks", async (t) => {
  const head = `${ASSERT}import test, { after, afterEach, before, beforeEach, describe, it, mock } from "node:test";\n`;
  const table: Cases = {
    passes: ["PASS", 'test("a", () => {}); test("b", () => process.exit(3));', "a"],
    by_function: ["PASS", 'function check(t) { assert.equal(t.name, "a"); } test("a", check);'],
    computed_title: ["FAIL assertion", "function check() { assert.fail(); } test(`a ${1}`, check);"],
    callback: [
      "FAIL assertion",
      'test("a", (t, done) => setTimeout(() => done(new assert.AssertionError({ message: "no" })), 20));',
      "a",
    ],
    returns_value: ["PASS", 'test("a", () => 5);', "a"],
    other_is_only: ["FAIL assertion", 'test.only("b", () => {}); test("a", () => assert.fail());', "a"],
    is_only: ["PASS", 'it.only("a", () => {});', "a"],
    regex_title: [
      "FAIL assertion",
      'test("sum(1+1)", () => assert.fail()); test("sum11", () => {});',
      "sum(1+1)",
    ],
    prefix_title: [
      "FAIL assertion",
      'test("adds", () => assert.fail()); test("adds more", () => {});',
      "adds",
    ],
    longer_title_fails: ["PASS", 'test("adds", () => {}); test("adds more", () => assert.fail());', "adds"],
    never_registered: ["ERROR not-run", 'if (false) test("a", () => {});', "a"],
    function_never_registered: ["ERROR not-run", 'function check() {} if (false) test("a", check);'],
    skip: ["SKIP skipped", 'test.skip("a", () => {});', "a"],
    skip_option: ["SKIP skipped", 'test("a", { skip: "later" }, () => {});', "a"],
    skip_inside: ["SKIP skipped", 'test("a", (t) => t.skip());', "a"],
    todo: ["SKIP skipped", 'test("a", (t) => { t.todo(); assert.fail(); });', "a"],
    no_body: ["SKIP skipped", 'test("a");', "a"],
    skipped_suite: ["SKIP skipped", 'describe.skip("s", () => { it("a", () => {}); });', "a"],
    failed_subtest: [
      "FAIL assertion",
      'test("a", async (t) => { await t.test("b", () => assert.equal(1, 2)); });',
      "a",
    ],
    nested_test: [
      "FAIL assertion",
      'test("a", async () => { await test("b", () => assert.equal(1, 2)); });',
      "a",
    ],
    one_of_a_loop: ["FAIL assertion", 'for (const n of [1, 2, 1]) test("a", () => assert.equal(n, 1));', "a"],
    generator: ["ERROR returned-value", 'const make = () => function* () {}; test("a", make());', "a"],
    throws: ["ERROR exception", 'test("a", () => null.x);', "a"],
    exits: ["ERROR crash", 'test("a", () => process.exit(0));', "a"],
    never_settles: ["ERROR crash", 'test("a", () => new Promise(() => {}));', "a"],
    late_rejection: [
      "ERROR crash",
      'test("a", () => { setTimeout(() => Promise.reject(new Error("x")), 50); });',
      "a",
    ],
    hooks: [
      "PASS",
      `const log = []; before(() => log.push("before")); beforeEach(() => log.push("each"));
       describe("other", () => { before(() => log.push("other")); it("b", () => {}); });
       describe("mine", async () => { await null; before(() => log.push("mine")); it("a", () => assert.deepEqual(log, ["before", "mine", "each"])); });`,
      "a",
    ],
    hooks_for_function: [
      "PASS",
      "let ready; beforeEach(() => { ready = mock.fn(); }); export function check() { assert.ok(ready); }",
    ],
    function_returns_false: ["ERROR returned-value", "export function check() { return false; }"],
    before_fails: ["ERROR load", 'beforeEach(() => assert.fail()); test("a", () => {});', "a"],
    suite_before_fails: [
      "ERROR load",
      'describe("s", () => { before(() => assert.fail()); it("a", () => {}); });',
      "a",
    ],
    after_each_fails: ["ERROR exception", 'afterEach(() => null.x); test("a", () => {});', "a"],
    after_fails: ["ERROR crash", 'after(() => null.x); test("a", () => {});', "a"],
    suite_after_fails: [
      "ERROR crash",
      'describe("s", () => { after(() => null.x); it("a", () => {}); });',
      "a",
    ],
    file_throws_later: ["ERROR load", 'test("a", () => {}); throw new Error("x");', "a"],
  };
  const cases = Object.fromEntries(
    Object.entries(table).map(([id, [expected, code, call]]) => [id, [expected, head + code, call]]),
  ) as Cases;
  t.strictSame(outcomesOf(projectOf("mjs", cases).json(["run"])), expectedOf(cases));
});

t.test("a tap registration runs alone, with its hooks", async (t) => {
  const table: Cases = {
    passes: [
      "PASS",
      't.plan(2); t.test("a", async (t) => t.equal(1, 1)); t.test("b", () => process.exit(3));',
      "a",
    ],
    not_ok: ["FAIL assertion", 'test("a", (t) => { t.equal(1, 2); t.end(); });', "a"],
    unmet_plan: ["FAIL assertion", 't.test("a", (t) => { t.plan(2); t.pass(); t.end(); });', "a"],
    unmet_async_plan: ["FAIL assertion", 't.test("a", async (t) => { t.plan(2); t.pass(); });', "a"],
    failed_subtest: [
      "FAIL assertion",
      't.test("a", async (t) => { t.test("b", async (t) => t.same([1], [2])); });',
      "a",
    ],
    throws: ["ERROR exception", 't.test("a", async () => null.x);', "a"],
    never_ends: ["ERROR crash", 't.test("a", (t) => { t.pass(); });', "a"],
    late_assertion: [
      "ERROR crash",
      't.test("a", async (t) => { setTimeout(() => t.fail("late"), 50); });',
      "a",
    ],
    other_is_only: [
      "FAIL assertion",
      't.runOnly = true; t.only("b", async () => {}); t.test("a", async (t) => t.fail());',
      "a",
    ],
    skip: ["SKIP skipped", 't.skip("a", async () => {});', "a"],
    todo_point: ["SKIP skipped", 't.test("a", async (t) => t.fail("x", { todo: true }));', "a"],
    never_registered: ["ERROR not-run", 'if (false) t.test("a", async () => {});', "a"],
    hooks: [
      "PASS",
      't.beforeEach((t) => { t.context.n = 1; }); t.test("a", async (t) => t.equal(t.context.n, 1));',
      "a",
    ],
    hook_fails: ["ERROR load", 't.beforeEach(() => null.x); t.test("a", async () => {});', "a"],
    after_each_fails: [
      "ERROR exception",
      't.afterEach(() => null.x); t.test("a", async (t) => t.pass());',
      "a",
    ],
    function_on_root: ["FAIL assertion", "export function check() { t.equal(1, 2); }"],
    fails_on_import: ["ERROR load", 't.equal(1, 2); t.test("a", async () => {});', "a"],
  };
  const cases = Object.fromEntries(
    Object.entries(table).map(([id, [expected, code, call]]) => [
      id,
      [expected, `import t, { test } from "tap";\n${code}`, call],
    ]),
  ) as Cases;
  const report = projectOf("mjs", cases).install("tap").json(["run"]);
  t.strictSame(outcomesOf(report), expectedOf(cases));
  t.match(resultFor(report, "not_ok"), {
    expected: "2",
    actual: "1",
    frames: [{ file: "tests/not_ok.test.mjs", line: 9 }],
  });
});
