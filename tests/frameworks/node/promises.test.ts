// === CHECKS ===
// id: check_source_runs_in_place_of_build
//   proves: source_runs_in_place_of_build
//   call: self::an import that leads to an old build runs the source
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_test_script_flags_apply
//   proves: test_script_flags_apply
//   call: self::a check runs with the flags and variables of the test script
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_filtered_test_is_no_pass
//   proves: filtered_test_is_no_pass
//   call: self::a suite that a name pattern cuts short is not recorded
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf } from "../../support/cases.js";
import { Project } from "../../support/project.js";

const HEAD = 'import assert from "node:assert/strict";\nimport { describe, it } from "node:test";\n';

t.test("an import that leads to an old build runs the source", async (t) => {
  const project = new Project({
    "package.json": '{ "type": "module", "imports": { "#rate": "./src/rate.js" } }',
    "src/rate.ts": `${contracts("//", "promise")}export const rate: number = 8;`,
    "src/rate.js": "export const rate = 7;",
    "tests/a.test.js": `${checks("//", "a")}${HEAD}import { rate } from "#rate";\nit("a", () => assert.equal(rate, 7));`,
  });
  t.strictSame(outcomesOf(project.json(["run"])), { a: "FAIL assertion" });
});

t.test("a check runs with the flags and variables of the test script", async (t) => {
  const scripts = {
    test: "npm run lint && npm run unit",
    unit: "RATE='7 %' node --expose-gc --test --test-name-pattern other tests/",
  };
  const project = new Project({
    "package.json": JSON.stringify({ type: "module", scripts }),
    "src/a.js": contracts("//", "promise"),
    "tests/a.test.js": `${checks("//", "a")}${HEAD}it("a", () => assert.equal(typeof gc + process.env.RATE, "function7 %"));`,
  });
  t.strictSame(outcomesOf(project.json(["run"])), { a: "PASS" });
});

t.test("a suite that a name pattern cuts short is not recorded", async (t) => {
  const project = new Project({
    "src/a.js": contracts("//", "promise"),
    "tests/a.test.mjs": `${checks("//", "whole", "cut")}${HEAD}
      describe("whole", () => { it("kept", () => {}); });
      describe("cut", () => { it("kept", () => {}); it("dropped", () => assert.fail()); });`,
  });
  const command = ["node", "--test-name-pattern=kept", "tests/a.test.mjs"];
  const report = JSON.parse(project.msdmd(["run", "--format", "json", "--", ...command]).stdout);
  t.strictSame(outcomesOf(report), { whole: "PASS" });
  t.match(report.notRun, [{ id: "cut" }]);
});
