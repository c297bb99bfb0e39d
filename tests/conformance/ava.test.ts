import { conforms } from "./conformance.js";
import { BUILT_INS, otherRunners, withPackages } from "./describe-it.js";

const file = (body: string) => `import test from "ava";\n${BUILT_INS}${body}\n`;

conforms({
  marker: "//",
  prepare: (project) => withPackages(project, { type: "module", scripts: { test: "ava" } }, otherRunners),
  command: (path) => ["node_modules/.bin/ava", path],
  fileFor: (name) => `test/${name}.test.js`,
  ordinary: file(`test.beforeEach((t) => { if (t.title.endsWith("is set up")) throw new Error("no"); });
test("passes", (t) => { t.pass(); });
test("fails", (t) => { t.is(1, 2); });
test("throws", () => { throw new TypeError("no"); });
test.skip("skips", () => {});
test.failing("is broken", (t) => { t.is(1, 2); });
if (process.pid < 0) test("is never registered", () => {});
test("is set up", (t) => { t.pass(); });
test.serial("leaves a process", (t) => { leaveProcess(); t.pass(); });`),
  calls: {
    passes: "passes",
    fails: "fails",
    throws: "throws",
    skips: "skips",
    is_expected_to_fail: "is broken",
    is_never_registered: "is never registered",
    same_title_passing_twin: null,
    same_title_failing_twin: null,
    same_path_twice: null,
    parametrized: null,
    parametrized_case_fails: null,
    parametrized_case_skips: null,
    suite_passes: null,
    suite_test_fails: null,
    suite_test_skips: null,
    set_up_fails: "is set up",
    leaves_a_process: "leaves a process",
  },
  disruptive: {
    hangs: file('test("a", () => { for (;;); });'),
    exits_early: file('test("a", () => { process.exit(0); });'),
    tear_down_fails: file('test.after(() => { throw new Error("no"); }); test("a", (t) => { t.pass(); });'),
    leaves_a_failure: file('test("a", (t) => { Promise.reject(new Error("no")); t.pass(); });'),
    does_not_load: file('test("a", () => {}); throw new Error("no");'),
  },
  disruptiveCall: "a",
});
