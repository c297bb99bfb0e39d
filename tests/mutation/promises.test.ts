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
//
// id: check_text_is_no_catch
//   proves: reading_text_catches_nothing
//   call: self::a check that reads the text catches nothing
//   mutates: none
//   cleanup: none
//
// id: check_hidden_slip
//   proves: hidden_slip_catches_nothing
//   call: self::a slip catches nothing, however it is hidden
//   mutates: none
//   cleanup: none
//
// id: check_broken_code_harms_nothing
//   proves: broken_code_reaches_only_the_copy
//   call: self::broken code reaches nothing of the repository
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import {
  committed,
  doubling,
  fatesIn,
  javascriptPair,
  situation,
  MUTATE,
  killersIn,
} from "../support/mutation.js";
import { Project } from "../support/project.js";

const QUICK = [...MUTATE, "--quick"];
const CAP = "exports.cap = (n) => Math.min(n, 9);";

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
  t.equal(project.git("status", "--porcelain", "--ignored", "--", ":!.msdmd"), "");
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

const textOf = (file: string) => `require("node:fs").readFileSync("src/${file}", "utf8")`;

t.test("a check that reads the text catches nothing", async (t) => {
  const project = new Project({
    ...situation("wants", CAP, `subject.cap(1); assert.match(${textOf("wants.js")}, /Math.min/);`, [
      "min",
      "max",
    ]),
    ...situation("bans", CAP, `subject.cap(1); assert.doesNotMatch(${textOf("bans.js")}, /max/);`, [
      "min",
      "max",
    ]),
    ...situation("prints", CAP, "assert.match(String(subject.cap), /min/);", ["min", "max"]),
    ...situation("runs", CAP, "assert.equal(subject.cap(10), 9);", ["min", "max"]),
    "src/data.js": contracts("//", "data"),
    "src/limits.json": '{ "most": 9 }',
    "tests/data.test.js": `${checks("//", { id: "checkData", proves: "data" })}function checkData() { require("node:assert").match(${textOf("limits.json")}, /9/); }`,
    ...falsifiers("data", ["src/limits.json", "9", "8"]),
  });
  t.strictSame(fatesIn(project.json(QUICK)), {
    bans: "fails-on-any-edit",
    data: "fails-on-any-edit",
    prints: "fails-on-any-edit",
    runs: "caught",
    wants: "not-repeatable",
  });
});

t.test("a slip catches nothing, however it is hidden", async (t) => {
  const handler = `exports.status = (n) => {
  try { JSON.parse("{"); } catch {}
  try { return Math.min(n, 9) > 5 ? 200 : 400; } catch { return 500; }
};`;
  const program = "if (require.main === module) process.exitCode = Math.min(1, 0);";
  const exits =
    'assert.equal(require("node:child_process").spawnSync("node", ["src/program.js"]).status, 0);';
  const project = new Project({
    ...situation("status", handler, "assert.equal(subject.status(7), 200);", ["min", "mni"], ["> 5", "> 8"]),
    ...situation("program", program, exits, ["min", "mni"], ["min", "max"]),
  });
  t.strictSame(fatesIn(project.json(QUICK)), { program: "crash,caught", status: "crash,caught" });
});

t.test("broken code reaches nothing of the repository", async (t) => {
  const precious = [
    "node_modules/rates/index.js",
    "sibling/draft.txt",
    "data/a.db",
    "data/b.db",
    "data/c.db",
  ];
  const body = `const { env } = process;
  const paths = ["../node_modules/rates/index.js", "../sibling/draft.txt", env.DATA + "/a.db", new URL(env.DB), "linked/c.db"];
  for (const path of paths) assert.equal(require("node:fs").readFileSync(path, "utf8"), "the only copy");
  if (subject.double(4) !== 8) for (const path of paths) require("node:fs").writeFileSync(path, "lost");
  assert.equal(subject.double(4), 8);`;
  const app = Object.entries(situation("double", "exports.double = (n) => n * 2;", body, ["* 2", "* 3"]));
  const project = committed(
    new Project({
      ...Object.fromEntries(app.map(([file, text]) => [`app/${file}`, text])),
      ".gitignore": "data\n",
    }),
  ).write(Object.fromEntries(precious.map((file) => [file, "the only copy"])));
  symlinkSync(project.path("data"), project.path("app/linked"));
  const alias = new Project().path("alias");
  symlinkSync(project.root, alias);
  const env = { DATA: `${alias}/data`, DB: `file://${project.path("data/b.db")}` };
  const report = project.json([...MUTATE, "--quick", "--root", "app"], { env });
  t.strictSame(
    precious.filter((file) => readFileSync(project.path(file), "utf8") !== "the only copy"),
    [],
  );
  t.strictSame(fatesIn(report), { double: "caught" }, "each run found them as they were");
});
