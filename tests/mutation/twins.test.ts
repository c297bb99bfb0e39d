import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { fates, javascriptPair, MUTATE, verifiedIn } from "../support/mutation.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

t.test("of twin contracts, only the one with a strong check is verified", async (t) => {
  for (const language of ["javascript", "typescript", "python"]) {
    const project = Project.copyOf(`tests/fixtures/twins/${language}`);
    t.strictSame(project.json(["run"]).totals, { PASS: 3, FAIL: 0, ERROR: 0, SKIP: 0 }, language);
    const { status, ...report } = project.json(MUTATE);
    t.equal(status, 1);
    t.strictSame(schemaErrors("mutate", report), []);
    t.strictSame(verifiedIn(report), ["quote_strong"]);
    const [strong, assertsNothing, cameBack] = report.contracts;
    t.equal(strong.earnedBy.check, "check_strong");
    t.match(strong.earnedBy.assertion.source, /900/);
    t.equal(assertsNothing.killed, 0);
    t.ok(assertsNothing.crashed > 0 && cameBack.killed > 0, "both hollow checks do fail for some mutants");
    t.match(assertsNothing.whyNot, /^no assertion in its checks notices/);
    t.match(cameBack.whyNot, /some result came back|nothing comes back/);
    t.strictSame(
      project.json(["status"]).contracts.map(({ rung }) => rung),
      ["mutation-verified", "test-backed", "test-backed"],
    );
  }
});

t.test("the product's own assert is a crash", async (t) => {
  const code = `const assert = require("node:assert");\nexports.run = (n) => {\nconst twice = n * 2;\nassert(twice);\n};`;
  const project = new Project({
    ...javascriptPair("guarded", code.replace("n * 2", "n + n"), "subject.run(4);"),
    "guarded.py": `${contracts("#", "promise")}def run(n):\n    twice = n + n\n    assert twice\n`,
    "tests/test_guarded.py": `${checks("#", "test_run")}from guarded import run\ndef test_run():\n    run(4)\n`,
  });
  const report = project.json(MUTATE);
  t.strictSame(verifiedIn(report), []);
  t.strictSame(fates(report), [
    "pass → survived",
    "twice = n - n → crashed",
    "pass → survived",
    "exports.run = (n) => {}; → survived",
    "const twice = n - n; → crashed",
    "; → survived",
  ]);
});
