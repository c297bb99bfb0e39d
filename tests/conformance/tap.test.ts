import { conforms } from "./conformance.js";
import { BUILT_INS } from "./describe-it.js";

const file = (body: string) => `import t from "tap";\n${BUILT_INS}${body}\n`;

conforms({
  marker: "//",
  prepare: (project) => (project.install("tap"), {}),
  command: (path) => ["node", path],
  fileFor: (name) => `test/${name}.test.mjs`,
  ordinary: file(`t.test("passes", async (t) => { t.pass(); });
t.test("fails", async (t) => { t.equal(1, 2); });
t.test("throws", async () => { throw new TypeError("no"); });
t.skip("skips", async () => {});
t.test("is broken", { todo: true }, async (t) => { t.equal(1, 2); });
if (process.pid < 0) t.test("is never registered", async () => {});
t.test("twice", async (t) => { t.pass(); });
t.test("twice", async (t) => { t.equal(1, 2); });
t.test("sound", async (t) => { for (const n of [1, 2]) await t.test(\`number \${n}\`, async (t) => { t.pass(); }); });
t.test("broken", async (t) => { await t.test("culprit", async (t) => { t.equal(1, 2); }); });
t.test("holed", async (t) => { t.pass(); await t.skip("culprit", async () => {}); });
t.test("leaves a process", async () => { leaveProcess(); });`),
  calls: {
    passes: "passes",
    fails: "fails",
    throws: "throws",
    skips: "skips",
    is_expected_to_fail: "is broken",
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
    hangs: file('t.test("a", async () => { for (;;); });'),
    exits_early: file('t.test("a", async () => { process.exit(0); });'),
    tear_down_fails: file(
      't.teardown(() => { throw new Error("no"); }); t.test("a", async (t) => { t.pass(); });',
    ),
    leaves_a_failure: file(
      't.test("a", async () => { Promise.reject(new Error("no")); await new Promise((resolve) => setTimeout(resolve, 50)); });',
    ),
    does_not_load: file('throw new Error("no"); t.test("a", async () => {});'),
  },
  disruptiveCall: "a",
});
