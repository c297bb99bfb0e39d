// === CHECKS ===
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
import { committed, doubling, javascriptPair, MUTATE, verifiedIn } from "../support/mutation.js";
import { Project } from "../support/project.js";

t.test("kill -9 while a mutant runs leaves the project as it was", async (t) => {
  const outside = new Project();
  // A check that starts a process is never rehearsed in memory, so its mutants are written to disk.
  const body = `require("node:child_process").execSync("true");
  if (subject.double(4) === 2) {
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
