// === CHECKS ===
// id: check_baseline_excuses_only_recorded
//   proves: baseline_excuses_only_what_it_records
//   call: self::recorded gaps pass, and their namesakes do not
//   timeout: 120
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_fixed_gap_must_be_pruned
//   proves: fixed_gap_must_leave_the_baseline
//   call: self::a fixed gap fails the audit until it is pruned
//   timeout: 120
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_staged_partial_staging
//   proves: staged_audit_judges_the_commit
//   call: self::the hook judges what is staged, both ways
//   timeout: 120
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_against_refuses_deletion
//   proves: weakening_needs_a_reason
//   call: self::deleting the last promise is no way to green
//   timeout: 120
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_scaffold_keeps_bytes
//   proves: scaffold_only_adds_unproven_entries
//   call: self::scaffold keeps a file's encoding and line ends
//   timeout: 120
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_init_keeps_users_files
//   proves: init_keeps_what_is_there
//   call: self::init keeps the user's files, and is idempotent
//   timeout: 120
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_full_disk_changes_nothing
//   proves: users_files_never_half_written
//   call: self::a full disk leaves every file as it was
//   timeout: 120
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { chmodSync, readFileSync, rmSync } from "node:fs";
import t from "tap";
import {
  CLOSED,
  commit,
  committed,
  named,
  onFullDisk,
  pythonTests,
  read,
  repository,
  snapshot,
} from "../support/adoption.js";
import { contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

t.test("recorded gaps pass, and their namesakes do not", async (t) => {
  const twice = 'test("works", () => {});\ntest("works", () => {});\n';
  const project = new Project({
    ...CLOSED,
    "tests/test_old.py": pythonTests("test_old"),
    "tests/a.test.js": twice,
  });
  t.equal(project.msdmd(["baseline"]).status, 0);
  t.same(project.msdmd(["audit"]), {
    status: 0,
    stdout: "classes: unclassified 1\n1 contract, 1 check, 3 gaps (3 in the baseline, 0 new)\n",
    stderr: "",
  });
  t.has(project.json(["audit"]), { ok: true, closed: false });

  project.write({
    "tests/test_new.py": pythonTests("test_old"),
    "tests/a.test.js": `${twice}test("works", () => {});\n`,
  });
  const { status, gaps } = project.json(["audit"]);
  t.equal(status, 1);
  t.strictSame(
    gaps.map(({ file, line, baselined }) => [file, line, baselined]),
    [
      ["tests/a.test.js", 1, true],
      ["tests/a.test.js", 2, true],
      ["tests/a.test.js", 3, undefined],
      ["tests/test_new.py", 1, undefined],
      ["tests/test_old.py", 1, true],
    ],
  );
});

t.test("a fixed gap fails the audit until it is pruned", async (t) => {
  const project = new Project({ ...CLOSED, "src/more.py": contracts("#", "orphan") });
  project.msdmd(["baseline"]);
  rmSync(project.path("src/more.py"));
  const before = snapshot(project);
  const { status, violations } = project.json(["audit"]);
  t.same([status, named(violations)], [1, ["stale-baseline unproven-contract orphan"]]);
  t.same(snapshot(project), before);
  t.equal(project.msdmd(["baseline", "--prune"]).status, 0);
  t.has(project.json(["audit"]), { status: 0, closed: true });
});

t.test("the hook judges what is staged, both ways", async (t) => {
  const project = repository(CLOSED);
  project.msdmd(["init", "--yes"]);
  committed(project);
  const broken = { "src/app.py": contracts("#", "promise", "orphan") };

  project.write(broken).git("add", "--all");
  project.write(CLOSED);
  t.same(commit(project).gaps, ["GAP  orphan  has no CHECKS entry claiming to prove it"]);

  project.write({ "src/app.py": `${CLOSED["src/app.py"]}x = 1\n` }).git("add", "--all");
  project.write(broken);
  t.ok(commit(project).accepted);
});

t.test("deleting the last promise is no way to green", async (t) => {
  const project = repository({ ...CLOSED, "src/more.py": contracts("#", "orphan") });
  project.msdmd(["baseline"]);
  committed(project).git("rm", "--quiet", "-r", "src", "tests", "msdmd.baseline");
  const refused = project.json(["audit", "--against", "HEAD"]);
  t.same(
    [refused.status, refused.closed, named(refused.violations)],
    [1, false, ["contract-removed promise", "contract-removed orphan", "baseline-removed msdmd.baseline"]],
  );

  const changes = { promise: "the product is retired", orphan: "never built" };
  project.write({ "msdmd.baseline": "", "msdmd.json": JSON.stringify({ waivers: { changes } }) });
  const waived = project.json(["audit", "--against", "HEAD"]);
  t.same([waived.status, waived.against.waived.map(({ reason }) => reason)], [0, Object.values(changes)]);
});

t.test("scaffold keeps a file's encoding and line ends", async (t) => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const legacy = (bytes: number[]) => (text: string) =>
    Buffer.from(text.replaceAll("é", String.fromCharCode(...bytes)), "latin1");
  const forms: Record<string, [(text: string) => Buffer, string, string?]> = {
    crlf: [(text) => Buffer.from(text.replaceAll("\n", "\r\n")), "é"],
    cr: [(text) => Buffer.from(text.replaceAll("\n", "\r")), "é"],
    bom: [(text) => Buffer.from(`\uFEFF${text}`), "é"],
    utf16le: [(text) => utf16(text.replaceAll("\n", "\r\n")), "é"],
    utf16be: [(text) => utf16(text).swap16(), "é"],
    latin1: [legacy([0xe9]), "é"],
    cp1251: [legacy([0xe6]), "ж", "# coding: cp1251\n\n"],
    sjis: [legacy([0x82, 0xa0]), "あ", "# coding: shift_jis\n\n"],
  };
  const project = new Project();
  const code = (name: string) => pythonTests(`test_${name}_é`);
  for (const [name, [save, , head = ""]] of Object.entries(forms))
    project.write({ [`tests/test_${name}.py`]: save(head + code(name)) });

  const { files, status } = project.json(["scaffold", "tests", "--write"]);
  t.equal(status, 0);
  for (const [name, [save, letter, head = ""]] of Object.entries(forms)) {
    const [{ id, call }] = files.find(({ file }) => file === `tests/test_${name}.py`).entries;
    const fields = `#   proves: hmmm\n#   call: self::test_${name}_é\n#   mutates: hmmm\n#   cleanup: hmmm\n`;
    const block = `# === CHECKS ===\n# id: ${id}\n${fields}# === END CHECKS ===\n\n`;
    t.equal(call, `self::test_${name}_${letter}`);
    t.same(readFileSync(project.path(`tests/test_${name}.py`)), save(head + block + code(name)), name);
  }
  t.same(
    project.json(["audit"]).gaps.map(({ kind, detail }) => `${kind} ${detail}`),
    Object.keys(forms).map(() => "unknown-contract hmmm"),
  );
});

t.test("init keeps the user's files, and is idempotent", async (t) => {
  const own = {
    "msdmd.json": '{ "timeout": 5 }',
    "msdmd.baseline": "",
    ".github/workflows/msdmd.yml": "name: mine\n",
    ".git/hooks/pre-commit": "#!/bin/sh\nexec true\n",
  };
  const project = repository({ ...CLOSED, ".gitignore": "*.log\r\nbuild" }).write(own);
  chmodSync(project.path(".git/hooks/pre-commit"), 0o755);
  const { steps } = project
    .write({ "node_modules/.bin/msdmd": "" })
    .json(["init", "--yes", "--ci", "github"]);
  t.same(
    steps.map(({ action, file }) => `${action} ${file}`),
    [
      "keep msdmd.json",
      "extend .gitignore",
      "keep msdmd.baseline",
      "manual .git/hooks/pre-commit",
      "keep .github/workflows/msdmd.yml",
    ],
  );
  for (const [file, content] of Object.entries(own)) t.equal(read(project, file), content);
  t.equal(read(project, ".gitignore"), "*.log\r\nbuild\r\n.msdmd/\r\n");

  const fresh = repository(CLOSED);
  fresh.msdmd(["init", "--yes", "--ci", "gitlab"]);
  const first = snapshot(fresh.write({ "tests/test_later.py": pythonTests("test_later") }));
  t.equal(fresh.msdmd(["init", "--yes", "--ci", "gitlab"]).status, 1, "a gap made since is not recorded");
  t.same(snapshot(fresh), first);
});

t.test("a full disk leaves every file as it was", async (t) => {
  const many = pythonTests(...Array.from({ length: 40 }, (_, number) => `test_${number}`));
  const project = repository({ "tests/test_a.py": pythonTests("test_a"), "tests/test_many.py": many });
  const refuses = (args: string[], file: string) => {
    const before = snapshot(project);
    const { status, stderr } = onFullDisk(project, args);
    t.same(
      [status, stderr],
      [2, `msdmd: cannot write ${project.path(file)}: file too large; no file was changed\n`],
    );
    t.same(snapshot(project), before);
  };
  refuses(["init", "--yes"], "msdmd.baseline");
  project.write({ "msdmd.baseline": "undeclared-check tests/test_a.py test_a  # kept\n" });
  refuses(["baseline"], "msdmd.baseline");
  refuses(["scaffold", "tests", "--write"], "tests/test_many.py");
});
