// === CHECKS ===
// id: check_runner_pass_is_the_tests_own
//   proves: runner_check_passes_only_itself
//   call: self::a skip, a retry, a helper's test of the same title and a neighbour marked only earn no pass
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_runner_inputs_by_file
//   proves: runner_inputs_are_observed
//   call: self::in a session, an edit makes stale the checks of the files that used it, and no others
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_warm_runner_notices_changes
//   proves: warm_runner_runs_no_old_code
//   call: self::a warm process drops a changed module, and gives up on a changed setting or a new file
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { SharedInputs } from "../../../src/languages/javascript/runner/child/shared-inputs.js";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf } from "../../support/cases.js";
import { Project } from "../../support/project.js";
import { withRunner } from "../../support/runners.js";

const PROMISE = { "src/promise.js": contracts("//", "promise") };
const QUICK_JEST = { jest: { transform: {} } };

t.test(
  "a skip, a retry, a helper's test of the same title and a neighbour marked only earn no pass",
  async (t) => {
    const project = new Project({
      ...PROMISE,
      "tests/helper.js": 'test("absent", () => {});',
      "tests/a.test.js": `${checks("//", "sound", "skipped", "retried", "absent", "fails")}require("./helper.js");
      jest.retryTimes(1);
      let tries = 0;
      test.only("sound", () => {});
      test.skip("skipped", () => {});
      test("retried", () => { expect(tries++).toBe(1); });
      if (false) test("absent", () => {});
      test("fails", () => { expect(1).toBe(2); });`,
    });
    t.strictSame(outcomesOf(withRunner(project, "jest", QUICK_JEST).json(["run", "--isolation", "file"])), {
      sound: "PASS",
      skipped: "SKIP skipped",
      retried: "ERROR flaky",
      absent: "ERROR not-run",
      fails: "FAIL assertion",
    });
  },
);

t.test("in a session, an edit makes stale the checks of the files that used it, and no others", async (t) => {
  const uses = (id: string, ...modules: string[]) =>
    `${checks("//", id)}test("${id}", () => { ${modules.map((each) => `require("../src/${each}.js");`).join("")} });`;
  const project = new Project({
    ...PROMISE,
    "src/common.js": "",
    "src/own.js": "",
    "tests/a.test.js": uses("first", "common", "own"),
    "tests/b.test.js": uses("second", "common"),
  });
  withRunner(project, "jest", { jest: { ...QUICK_JEST.jest, maxWorkers: 1 } }).json([
    "run",
    "--isolation",
    "session",
  ]);
  const states = () => project.json(["status"]).checks.map(({ state }: { state: string }) => state);
  project.write({ "src/own.js": "// edited" });
  t.strictSame(states(), ["stale", "passed"]);
  project.write({ "src/own.js": "", "src/common.js": "// edited" });
  t.strictSame(states(), ["stale", "stale"]);
});

t.test(
  "a warm process drops a changed module, and gives up on a changed setting or a new file",
  async (t) => {
    const project = new Project({ "module.js": "1", "settings.json": "1" });
    const [module, settings] = ["module.js", "settings.json"].map(
      (file) => ({ type: "observed", how: "read", path: project.path(file) }) as const,
    );
    const sent: object[] = [];
    const shared = new SharedInputs({ send: (message: object) => sent.push(message) } as never);
    const renew = (...changed: string[]) => shared.renew({ files: [], changed });
    shared.stamp(module);
    shared.stamp(settings);
    shared.add(settings);

    t.strictSame(renew(), []);
    t.strictSame(sent, [settings, settings], "each run is told of the shared inputs");
    project.write({ "module.js": "22" });
    t.strictSame(renew(), [module.path]);
    t.strictSame(renew(), []);
    project.write({ "added.js": "" });
    t.equal(renew(project.path("added.js")), undefined);
    project.write({ "settings.json": "22" });
    t.equal(renew(), undefined);
  },
);
