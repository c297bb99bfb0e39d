// === CHECKS ===
// id: check_types_are_compiled
//   proves: type_check_needs_the_compiler
//   call: self::the project's compiler judges each check that asserts types, and no other
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_type_tests_need_a_whole_compilation
//   proves: type_check_needs_the_compiler
//   call: self::a type test counts under vitest's typecheck, unless the source does not compile
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { Project } from "../../support/project.js";
import { withRunner } from "../../support/runners.js";

const HEAD =
  'import { describe, expect, expectTypeOf, test } from "vitest";\nimport { weigh } from "../src/weigh";\n';
const WEIGH = `${contracts("//", "promise")}export const weigh = (kg: number): number => kg;\n`;
const OPTIONS = { strict: true, skipLibCheck: true, module: "preserve", lib: ["es2022"], types: [] };

function projectWith(files: Record<string, string>) {
  const tsconfig = JSON.stringify({ compilerOptions: OPTIONS, include: ["src", "tests"] });
  return withRunner(new Project({ "tsconfig.json": tsconfig, "src/weigh.ts": WEIGH, ...files }), "vitest");
}

t.test("the project's compiler judges each check that asserts types, and no other", async (t) => {
  const ids = ["refuses", "accepts", "wrong_beside_a_value", "silenced", "plain", "suite", "sibling"];
  const project = projectWith({
    "tests/a.test.ts": `${checks("//", ...ids)}${HEAD}
      test("refuses", () => {
        // @ts-expect-error
        weigh("3");
      });
      test("accepts", () => {
        // @ts-expect-error
        weigh(3);
      });
      test("wrong_beside_a_value", () => { expect(weigh(3)).toBe(3); expectTypeOf(weigh(3)).toBeString(); });
      test("silenced", () => {
        // @ts-expect-error
        expect(weigh(3)).toBe(3);
      });
      test("plain", () => { expect(weigh("3")).toBe("3"); });
      describe("suite", () => {
        test("sibling", () => { expectTypeOf(1).toBeNumber(); }); test("culprit", () => { expectTypeOf(1).toBeString(); });
      });`,
    "outside/a.test.ts": `${checks("//", "outside")}${HEAD}test("outside", () => { expectTypeOf(1).toBeString(); });`,
  });
  const report = project.json(["run", "--timeout-scale", "3"]);
  t.strictSame(outcomesOf(report), {
    refuses: "PASS",
    accepts: "FAIL assertion",
    wrong_beside_a_value: "FAIL assertion",
    silenced: "PASS",
    plain: "PASS",
    suite: "FAIL assertion",
    sibling: "PASS",
    outside: "ERROR unsupported",
  });
  t.match(resultFor(report, "accepts"), { message: /TS2578/, frames: [{ source: "// @ts-expect-error" }] });
  t.match(resultFor(report, "silenced").message, "was not checked");
  t.match(resultFor(report, "outside").message, "no tsconfig.json includes this file");
});

t.test("a type test counts under vitest's typecheck, unless the source does not compile", async (t) => {
  const project = projectWith({
    "vitest.config.mjs": "export default { test: { typecheck: { enabled: true } } };",
    "tests/a.test-d.ts": `${checks("//", "holds", "fails", "skipped")}${HEAD}
      test("holds", () => { const kg: number = weigh(3); });
      test("fails", () => { const kg: string = weigh(3); });
      test.skip("skipped", () => {});`,
  });
  const { stdout } = project.msdmd(["run", "--format", "json", "--", "node_modules/.bin/vitest", "run"]);
  t.strictSame(outcomesOf(JSON.parse(stdout)), {
    holds: "PASS",
    fails: "FAIL assertion",
    skipped: "SKIP skipped",
  });
  project.write({ "src/weigh.ts": `${WEIGH}export const broken = ;\n` });
  t.equal(project.json(["status"]).checks[0].state, "stale");
  t.strictSame(outcomesOf(project.json(["run", "holds", "--timeout-scale", "3"])), { holds: "ERROR load" });
});
