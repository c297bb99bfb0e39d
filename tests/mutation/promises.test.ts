// === CHECKS ===
// id: check_twins
//   proves: hollow_check_never_earns_the_rung
//   call: self::of twin contracts, only the one with a strong check is verified
//   requires: python3
//   timeout: 400
//   mutates: none
//   cleanup: none
//
// id: check_products_assert
//   proves: products_own_assert_is_a_crash
//   call: self::the product's own assert is a crash
//   requires: python3
//   mutates: none
//   cleanup: none
//
// id: check_mutate_killed
//   proves: mutation_leaves_the_project_untouched
//   call: self::kill -9 while a mutant runs leaves the project as it was
//   mutates: none
//   cleanup: none
//
// id: check_mutate_rerun
//   proves: rerun_tries_only_what_changed
//   call: self::a rerun tries only what changed
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { committed, doubling, fates, javascriptPair, MUTATE, verifiedIn } from "../support/mutation.js";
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

t.test("kill -9 while a mutant runs leaves the project as it was", async (t) => {
  const outside = new Project();
  const body = `if (subject.double(4) === 2) {
    require("node:fs").rmSync("src", { recursive: true });
    require("node:fs").writeFileSync(${JSON.stringify(outside.path("running"))}, "");
    await new Promise(() => setInterval(() => {}, 1000));
  }`;
  const project = committed(new Project(javascriptPair("slow", "exports.double = (n) => n * 2;", body)));
  const temporary = new Project();
  const { child, finished } = project.start(["mutate", "--timeout-scale", "100"], {
    env: { TMPDIR: temporary.root },
  });
  while (!existsSync(outside.path("running")) && child.exitCode === null) await sleep(20);
  child.kill("SIGKILL");
  t.equal((await finished).signal, "SIGKILL");
  t.equal(project.git("status", "--porcelain", "--ignored"), "");
  for (let waits = 0; waits < 1000 && readdirSync(temporary.root).length > 0; waits++) await sleep(20);
  t.strictSame(readdirSync(temporary.root), [], "the scratch copies are removed too");
});

t.test("a rerun tries only what changed", async (t) => {
  const project = doubling("one", "two");
  t.strictSame(project.json(MUTATE).trials, { run: 6, reused: 0 });
  project.write({ "README.md": "unrelated" });
  const same = project.json(MUTATE);
  t.strictSame([same.trials, verifiedIn(same)], [{ run: 0, reused: 6 }, ["one", "two"]]);
  project.write(javascriptPair("two", "exports.double = (n) => n * 2;", "subject.double(4);"));
  const weakened = project.json(MUTATE);
  t.strictSame([weakened.trials, verifiedIn(weakened)], [{ run: 3, reused: 3 }, ["one"]]);
});
