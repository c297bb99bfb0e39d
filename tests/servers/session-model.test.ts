// === CHECKS ===
// id: check_session_model
//   proves: session_audit_equals_a_fresh_one
//   call: self::a session's audit equals a fresh one after any edits
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import assert from "node:assert/strict";
import { existsSync, renameSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { fuzz, keyOf, model, oneOf } from "../../src/pretense/index.js";
import { Session } from "../../src/session/session.js";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

process.env.MSDMD_NO_CACHE = "1";

const TESTS = `${checks("#", { id: "check_a", proves: "one", call: "self::TestA.test_a" })}from tests.base import Base\nclass TestA(Base): pass\n`;

/** What each file may hold. The first is what it starts with, and some have the same size. */
const TEXTS: Record<string, string[]> = {
  "src/a.py": [contracts("#", "one"), contracts("#", "two"), "# === CONTRACTS ===\n# id: on"],
  "lib/a.py": ["", contracts("#", "one"), contracts("#", { id: "two", requires: "one" })],
  "tests/test_a.py": [TESTS, TESTS.replace("one", "two"), "def test_b(:\n"],
  "tests/base.py": ["test_a", "test_b", "helper"].map((name) => `class Base:\n    def ${name}(self): pass\n`),
  "msdmd.json": ["{}", '{ "harness": ["tests"] }', "{"],
  "msdmd.baseline": ["", "unproven-contract two\n", "<<<<<<< ours\n"],
  "msdmd.falsifiers/one.yaml": ["one", "two", "[["].map(
    (find) => `- why: a\n  edits:\n    - { file: src/a.py, find: ${find}, replace: b }\n`,
  ),
};
const branch = (version: number) =>
  Object.entries(TEXTS).map(([file, texts]) => [file, texts[version]!] as const);

/** An editor and a shell, as far as a session hears of them. */
class EditedProject {
  readonly project = new Project(Object.fromEntries(branch(0)));
  readonly session = Session.open(this.project.root);

  type(file: string, version: number) {
    this.session.update([{ file, text: TEXTS[file]![version]! }]);
  }

  closeBuffer(file: string) {
    this.session.update([{ file, text: null }]);
  }

  write(file: string, version: number) {
    this.project.write({ [file]: TEXTS[file]![version]! });
    this.session.update([{ file }]);
  }

  remove(path: string) {
    rmSync(this.project.path(path), { recursive: true, force: true });
    this.session.update([{ file: path }]);
  }

  moveSources() {
    rmSync(this.project.path("lib"), { recursive: true, force: true });
    if (existsSync(this.project.path("src"))) renameSync(this.project.path("src"), this.project.path("lib"));
    this.session.update([{ file: "src" }, { file: "lib" }]);
  }

  switchBranch(version: number) {
    this.project.write(Object.fromEntries(branch(version)));
    this.session.refresh();
  }

  /** A file that has only just changed is never cached, so without a pause no cache would be tried. */
  async pause() {
    await sleep(60);
  }
}

const anyFile = oneOf(...Object.keys(TEXTS));
const anyVersion = oneOf(0, 0, 1, 1, 1, 2);

/** The report, or why there is none, without the folder's own name. */
const auditOf = (session: Session) =>
  session.audit().catch((error: Error) => error.message.replaceAll(session.root, ""));

const editing = model<EditedProject>({ name: "session", async: ["pause"] })
  .state(() => ({ disk: new Map(branch(0)), buffers: new Map<string, string>() }))
  .on("type", {
    args: [anyFile, anyVersion],
    weight: 4,
    update: (s, [file, version]) => s.buffers.set(file, TEXTS[file]![version]!),
  })
  .on("closeBuffer", {
    args: [(s) => keyOf(s.buffers)],
    weight: 3,
    update: (s, [file]) => s.buffers.delete(file),
  })
  .on("write", {
    args: [anyFile, anyVersion],
    weight: 3,
    update: (s, [file, version]) => s.disk.set(file, TEXTS[file]![version]!),
  })
  .on("remove", {
    args: [oneOf("src", "tests", ...Object.keys(TEXTS))],
    update(s, [path]) {
      for (const file of s.disk.keys()) if (`${file}/`.startsWith(`${path}/`)) s.disk.delete(file);
    },
  })
  .on("moveSources", {
    update({ disk }) {
      disk.delete("lib/a.py");
      if (disk.has("src/a.py")) disk.set("lib/a.py", disk.get("src/a.py")!).delete("src/a.py");
    },
  })
  .on("switchBranch", {
    args: [oneOf(0, 1)],
    update: (s, [version]) => void (s.disk = new Map(branch(version))),
  })
  .on("pause", { weight: 2 })
  .invariant("the audit equals a fresh one", async ({ disk, buffers }, { session }) => {
    const saved = new Project(Object.fromEntries([...disk, ...buffers]));
    assert.deepStrictEqual(await auditOf(session), await auditOf(Session.open(saved.root)));
  });

t.test("a session's audit equals a fresh one after any edits", async (t) => {
  await t.resolves(fuzz(editing, () => new EditedProject(), { seed: 1, runs: 8, steps: 20 }));
});
