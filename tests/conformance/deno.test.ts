import { onPath } from "../support/toolchains.js";
import { conforms } from "./conformance.js";
import { BUILT_INS, otherRunners } from "./describe-it.js";

// It imports nothing from Node, for which an older deno would download Node's types.
const file = (body: string) => `${BUILT_INS}${body}\n`;

conforms({
  marker: "//",
  prepare(project) {
    project.write({ "deno.json": '{ "lock": false, "tasks": { "test": "deno test -A" } }' });
    return { ...onPath(`${process.env.RUNNER_MODULES ?? otherRunners()}/.bin`), DENO_NO_UPDATE_CHECK: "1" };
  },
  command: (path) => ["deno", "task", "test", path],
  fileFor: (name) => `test/${name}.test.js`,
  ordinary: file(`Deno.test("passes", () => {});
Deno.test({ name: "fails", fn() { assert.strictEqual(1, 2); } });
Deno.test("throws", () => { throw new TypeError("no"); });
Deno.test.ignore("skips", () => {});
if (process.pid < 0) Deno.test("is never registered", () => {});
Deno.test("twice", () => {});
Deno.test("twice", () => { assert.strictEqual(1, 2); });
Deno.test("sound", async (t) => { for (const n of [1, 2]) await t.step(\`number \${n}\`, () => {}); });
Deno.test("broken", async (t) => { await t.step("culprit", () => { assert.strictEqual(1, 2); }); });
Deno.test("holed", async (t) => { await t.step({ name: "culprit", ignore: true, fn() {} }); });
Deno.test("leaves a process", { sanitizeOps: false, sanitizeResources: false }, () => { leaveProcess(); });`),
  calls: {
    passes: "passes",
    fails: "fails",
    throws: "throws",
    skips: "skips",
    is_expected_to_fail: null,
    is_never_registered: "is never registered",
    same_title_passing_twin: null,
    same_title_failing_twin: null,
    same_path_twice: "twice",
    parametrized: null,
    parametrized_case_fails: null,
    parametrized_case_skips: null,
    suite_passes: "sound",
    suite_test_fails: "broken",
    suite_test_skips: "holed",
    set_up_fails: null,
    leaves_a_process: "leaves a process",
  },
  disruptive: {
    hangs: file('Deno.test("a", () => { for (;;); });'),
    exits_early: file('Deno.test("a", () => { Deno.exit(0); });'),
    tear_down_fails: file('Deno.test.afterAll(() => { throw new Error("no"); }); Deno.test("a", () => {});'),
    leaves_a_failure: file(
      'Deno.test("a", async () => { Promise.reject(new Error("no")); await new Promise((resolve) => setTimeout(resolve, 50)); });',
    ),
    does_not_load: file('Deno.test("a", () => {}); throw new Error("no");'),
  },
  disruptiveCall: "a",
});
