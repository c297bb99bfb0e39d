import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import t from "tap";
import { finishWrites, withWriteLock } from "../../src/project/writing/lock.js";
import { CLOSED, read, snapshot } from "../support/adoption.js";
import { falsifiers } from "../support/falsifiers.js";
import { CLI, Project, userEnvironment } from "../support/project.js";

// === CHECKS ===
// id: check_writers_lose_nothing
//   proves: writers_lose_nothing
//   call: self::writers take turns, and each sees what the last one wrote
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_killed_write_is_finished
//   proves: killed_write_is_finished
//   call: self::a change that was killed midway is finished, unless the files have changed since
//   mutates: tempdir
//   cleanup: tempdir_teardown
//   timeout: 60
// === END CHECKS ===

const FILES = { ...CLOSED, ...falsifiers("promise", ["src/app.py", "given", "taken"]) };
const RENAME = ["rename", "promise", "vow"];

/** A rename that dies by SIGKILL just before it renames a file for the `step`th time. */
function killedAt(step: number) {
  const killer = new Project({
    "killer.cjs": `const fs = require("fs"), { renameSync } = fs; let left = ${step};
      fs.renameSync = (...args) => (--left || process.kill(process.pid, "SIGKILL"), renameSync(...args));
      require("module").syncBuiltinESMExports();`,
  });
  const project = new Project(FILES);
  const options = { cwd: project.root, env: userEnvironment({ MSDMD_NO_CACHE: "1" }) };
  const { signal } = spawnSync(process.execPath, ["-r", killer.path("killer.cjs"), CLI, ...RENAME], options);
  if (signal !== "SIGKILL") throw new Error(`the rename has no step ${step}`);
  return project;
}

t.test("writers take turns, and each sees what the last one wrote", async (t) => {
  const project = new Project({ list: "" });
  const append = (letter: string) =>
    withWriteLock(project.root, async ({ save }) => {
      const before = read(project, "list");
      await new Promise((resolve) => setTimeout(resolve, 20));
      save([{ path: project.path("list"), content: before + letter }]);
    });
  await Promise.all(["a", "b", "c", "d"].map(append));
  t.equal(read(project, "list").split("").sort().join(""), "abcd");
  t.notOk(existsSync(project.path(".msdmd")));
});

t.test("a change that was killed midway is finished, unless the files have changed since", async (t) => {
  const whole = new Project(FILES);
  whole.msdmd(RENAME);
  const again = killedAt(3);
  t.equal(again.msdmd(RENAME).status, 0);
  t.strictSame(snapshot(again), snapshot(whole));

  const moved = killedAt(2);
  const copy = new Project({});
  cpSync(moved.root, copy.root, { recursive: true });
  t.match(moved.msdmd(["audit"]), { status: 0, stderr: /finished an interrupted change/ });
  t.strictSame(snapshot(moved), snapshot(whole));
  await finishWrites(copy.root);
  t.equal(read(copy, "src/app.py"), FILES["src/app.py"], "a journal that came with the files writes nothing");

  const edited = killedAt(3).write({ "src/app.py": "mine = 1\n" });
  await t.rejects(finishWrites(edited.root), /except in src\/app.py/);
  t.strictSame(
    ["src/app.py", "tests/test_app.py"].map((file) => read(edited, file)),
    ["mine = 1\n", read(whole, "tests/test_app.py")],
  );
});
