// === CHECKS ===
// id: check_scope_takes_the_lowest_rung
//   proves: scope_judges_only_its_contracts
//   call: self::a scope has the lowest rung of its own contracts
//   mutates: none
//   cleanup: none
//
// id: check_rename_changes_only_the_id
//   proves: rename_changes_only_the_id
//   call: self::rename changes each reference, and nothing else
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_migrate_moves_what_resolves
//   proves: migrate_moves_only_what_resolves
//   call: self::migrate moves the calls that resolve, and lists the rest
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_first_check_keeps_the_audit_passing
//   proves: declaring_leaves_the_audit_passing
//   call: self::a first check leaves the audit passing, under every setting
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_weakening_is_reported
//   proves: weakening_never_passes_in_silence
//   call: self::each kind of weakening is refused or listed
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import { existsSync } from "node:fs";
import t from "tap";
import { planDeclare } from "../../../src/commands/declare/plan.js";
import { migrate } from "../../../src/commands/migrate/migrate.js";
import { rename } from "../../../src/commands/rename/rename.js";
import { auditProject } from "../../../src/session/audit.js";
import { projectAfter } from "../../../src/session/editing/files.js";
import { opened, pythonTests, read } from "../../support/adoption.js";
import { checks, contracts } from "../../support/blocks.js";
import { differences } from "../../support/versions.js";
import { Project } from "../../support/project.js";
import { scopeOf } from "../../../src/session/status-scope.js";

t.test("a scope has the lowest rung of its own contracts", async (t) => {
  const contract = (id, file, rung, more = {}) => ({ id, file, line: 1, fields: {}, rung, ...more });
  const report: any = {
    contracts: [
      contract("top", "billing/a.ts", "mutation-verified", { fields: { class: "money" } }),
      contract("middle", "billing/b.ts", "test-backed"),
      contract("retired", "billing/c.ts", "implemented-prototype", { deprecated: true }),
      contract("low", "billing-old/a.ts", "implemented-prototype"),
    ],
    checks: [{ id: "check_top", file: "tests/a.test.ts", line: 1, fields: { proves: "top" } }],
    gaps: [],
  };
  const rungOf = (select, classes = []) => scopeOf("/project", report, { select, classes })?.rung;
  t.same(
    [
      rungOf([]),
      rungOf(["billing"]),
      rungOf(["top", "low"]),
      rungOf(["tests"]),
      rungOf(["billing"], ["money"]),
    ],
    [undefined, "test-backed", "implemented-prototype", "mutation-verified", "mutation-verified"],
  );
  t.throws(() => rungOf(["retired"]), /matches no live contract/);
  t.throws(() => rungOf(["low"], ["money"]), /matches no live contract/);
  report.gaps.push({ kind: "malformed-block", file: "billing/d.ts" });
  t.same([rungOf(["billing"]), rungOf(["top"])], ["implemented-prototype", "mutation-verified"]);
});

t.test("rename changes each reference, and nothing else", async (t) => {
  const files = (id: string) => ({
    "a.py": contracts(
      "#",
      { id, given: "an old case" },
      { id: "old_too", requires: `old_too_x,\n#     ${id}` },
    ),
    "test_a.py":
      checks("#", { id: "test_a", proves: `old_too,${id}`, requires: "old" }) + pythonTests("test_a", "old"),
    "msdmd.baseline": `undeclared-check test_a.py old\r\nMissing-Field   ${id} old # old\r\n`,
    "msdmd.json": `{"waivers": {"changes":{"${id}":"old", "unproven-contract ${id}": "old"}}}`,
    "msdmd.falsifiers/old_too.yaml": `- why: old\n  also: ['${id}'] # old\n  edits: [{file: a.py, find: an old, replace: old}]\n`,
    [`msdmd.falsifiers/${id}.yaml`]: "- why: old\n  edits: [{file: a.py, find: an old, replace: old}]\n",
  });
  const project = new Project(files("old"));
  await rename(opened(project), "old", "fresh");
  t.notOk(existsSync(project.path("msdmd.falsifiers/old.yaml")));
  for (const [file, text] of Object.entries(files("fresh"))) t.equal(read(project, file), text, file);
});

t.test("migrate moves the calls that resolve, and lists the rest", async (t) => {
  const lost = [
    { id: "no_module", call: "tests.test_b.test_one" },
    { id: "half", call: "tests.test_a.test_one, tests.test_a.test_absent" },
  ];
  const project = new Project({
    "a.py": contracts(
      "#",
      { id: "dotted", call: "tests.test_a.test_one" },
      { id: "path", call: "tests/test_a.py#test_one" },
      ...lost,
    ),
    "tests/test_a.py": pythonTests("test_one"),
  });
  const session = opened(project);
  const { ok, left } = await migrate(session, true);
  t.same([ok, left.map(({ contract }) => contract)], [false, ["no_module", "half"]]);
  t.equal(read(project, "a.py"), contracts("#", "dotted", "path", ...lost));
  t.same(
    (await session.audit()).checks.map(({ file, fields }) => [file, fields.proves, fields.call]),
    [["tests/test_a.py", "dotted, path", "self::test_one"]],
  );
});

t.test("a first check leaves the audit passing, under every setting", async (t) => {
  const line = (name: string) => `undeclared-check test_a.py ${name}`;
  const expected = {
    all: { added: [], removed: [line("test_one")] },
    "declaring-files": { added: [line("test_two")], removed: [] },
    none: { added: [], removed: [] },
  };
  for (const [undeclared, change] of Object.entries(expected)) {
    const project = await opened(
      new Project({
        "a.py": "x = 1\n",
        "test_a.py": pythonTests("test_one", "test_two"),
        "msdmd.json": JSON.stringify({ undeclared }),
        ...(undeclared === "all" && { "msdmd.baseline": `${line("test_one")}\n${line("test_two")}\n` }),
      }),
    ).project();
    const promise = { in: "a.py", given: "a case", then: "a result" };
    const plan = await planDeclare(project, {
      id: "promise",
      promise,
      test: "test_a.py::test_one",
      mayGrowBaseline: true,
    });
    t.same(plan.baseline, change, undeclared);
    t.ok(auditProject(await projectAfter(project, plan.edits), {}).ok, undeclared);
  }
});

t.test("each kind of weakening is refused or listed", async (t) => {
  const code = "def test_a():\n    assert 1\ndef test_b():\n    assert 2\n";
  const falsifier = (why: string, replace: string) =>
    `- why: ${why}\n  edits: [{file: a.py, find: ${why}, replace: ${replace}}]\n`;
  const version = (entries: object[], falsifiers: string, minScore: number) => ({
    "a.py": `${contracts("#", "promise")}one = two\n`,
    "test_a.py": checks("#", ...entries) + code,
    "msdmd.falsifiers/promise.yaml": falsifiers,
    "msdmd.json": JSON.stringify({ mutation: { minScore } }),
  });
  const { findings } = await differences(
    version([{ id: "test_a" }, { id: "test_b" }], falsifier("one", "x") + falsifier("two", "y"), 90),
    version([{ id: "test_a", call: "self::test_b" }], falsifier("one", "z"), 10),
  );
  t.same(findings, [
    "REFUSED falsifier-removed promise",
    "REFUSED min-score-lowered mutation.minScore",
    "check-repointed test_a",
    "check-lost test_b",
    "falsifier-edited promise",
  ]);
});
