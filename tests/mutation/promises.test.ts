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
//
// id: check_mutants_left_out
//   proves: mutants_need_leave_to_touch_a_surface
//   call: self::generated mutants run under a check with a shared surface only where that is allowed
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { committed, doubling, javascriptPair, MUTATE, killersIn } from "../support/mutation.js";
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
  t.strictSame([same.trials, killersIn(same)], [{ run: 0, reused: 6 }, ["one", "two"]]);
  project.write(javascriptPair("two", "exports.double = (n) => n * 2;", "subject.double(4);"));
  const weakened = project.json(MUTATE);
  t.strictSame([weakened.trials, killersIn(weakened)], [{ run: 3, reused: 3 }, ["one"]]);
});

t.test("generated mutants run under a check with a shared surface only where that is allowed", async (t) => {
  const log = new Project({ seen: "" }).path("seen");
  const mutating = (name: string, surface: string) => {
    const body = `require("node:fs").appendFileSync(${JSON.stringify(log)}, "${name}" + subject.double(4) + " ");`;
    const files = javascriptPair(name, "exports.double = (n) => n * 2;", body);
    const test = `tests/${name}.test.js`;
    return { ...files, [test]: files[test].replace("mutates: none", `mutates: ${surface}`) };
  };
  const project = new Project({ ...mutating("stored", "DB"), ...mutating("unsaid", "hmmm") });
  const seen = () => [...new Set(readFileSync(log, "utf8").trim().split(" "))].sort();
  const report = project.json(MUTATE);
  t.strictSame(seen(), ["stored8", "unsaid8"]);
  t.strictSame(report.leftOut, {
    mutants: 6,
    checks: ["check_stored", "check_unsaid"],
    surfaces: ["db", "hmmm"],
  });
  t.strictSame([report.mutants, report.modules, report.contracts[0].complete], [[], [], false]);
  t.match(report.notes, [/^6 generated mutants were left out.*--allow db --allow hmmm$/]);
  t.equal(project.json([...MUTATE, "--allow", "db"]).leftOut.mutants, 3);
  t.strictSame(seen(), ["stored12", "stored2", "stored8", "storedundefined", "unsaid8"]);
});
