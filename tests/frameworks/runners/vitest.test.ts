import { existsSync, readFileSync } from "node:fs";
import t from "tap";
import { expectedOf, outcomesOf, projectOf, resultFor } from "../../support/cases.js";
import { casesFor, ENDINGS, OWN_WAYS, SELECTION, withRunner } from "../../support/runners.js";

t.test("vitest runs the named test, and no other stands in for it", async (t) => {
  const cases = casesFor("vitest", SELECTION);
  const report = withRunner(projectOf("js", cases), "vitest").json(["run", "--timeout-scale", "3"]);
  t.strictSame(outcomesOf(report), expectedOf(cases));
  t.match(resultFor(report, "table_row_fails"), {
    expected: "1",
    actual: "2",
    frames: [{ file: "tests/table_row_fails.test.js", line: 14 }],
  });
});

t.test("a vitest test passes only by ending well, and writes no snapshot", async (t) => {
  const cases = casesFor("vitest", { ...ENDINGS, ...OWN_WAYS.vitest });
  const project = withRunner(projectOf("js", cases), "vitest");
  const inline = () => readFileSync(project.path("tests/missing_inline_snapshot.test.js"), "utf8");
  const before = inline();
  const report = project.json(["run", "--timeout-scale", "3"], {
    env: { CI: undefined, UPDATE_SNAPSHOT: "1" },
  });
  t.strictSame(outcomesOf(report), expectedOf(cases));
  t.equal(existsSync(project.path("tests/__snapshots__")), false);
  t.equal(inline(), before);
});
