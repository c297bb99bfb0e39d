// === CHECKS ===
// id: check_unobserved_file_counts
//   proves: unobserved_file_counts
//   call: self::a tracked file counts unseen, unless it is a module or ignored
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_changed_variable_runs_again
//   proves: changed_variable_runs_the_check_again
//   call: self::--changed compares all variables but the volatile ones, by a key that receipts do not hold
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_void_run_is_not_green
//   proves: void_run_is_not_green
//   call: self::a run whose result was voided exits 1
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { rmSync } from "node:fs";
import t from "tap";
import { committed, read, repository } from "../support/adoption.js";
import { GATED, pair, receiptFile, staleness, startGated, states, whileEdited } from "../support/evidence.js";
import { Project } from "../support/project.js";

t.test("a tracked file counts unseen, unless it is a module or ignored", async (t) => {
  const project = committed(
    repository({ ...pair("a"), "shop.db": "1", "README.md": "", "src/other.js": "" }),
  );
  project.msdmd(["run"]);
  t.strictSame(whileEdited(project, { "shop.db": "2" }, staleness), { check_a: "shop.db changed" });
  t.strictSame(
    whileEdited(project, { "README.md": "news", "src/other.js": "\n", "untracked.log": "" }, staleness),
    {},
  );
});

t.test(
  "--changed compares all variables but the volatile ones, by a key that receipts do not hold",
  async (t) => {
    const project = new Project(pair("a", "process.env.GITHUB_SHA;"));
    const rerun = (env: Record<string, string>) => project.json(["run", "--changed"], { env }).results.length;
    const { receipt } = project.json(["run"], { env: { RATE: "seven-percent" } });
    t.notMatch(read(project, receiptFile(receipt)), "seven-percent");
    t.strictSame(states(project), { check_a: "passed" }, "status does not judge the environment");
    t.equal(rerun({ RATE: "seven-percent", GITHUB_RUN_ID: "2", npm_command: "test" }), 0);
    t.equal(rerun({ RATE: "eight" }), 1, "a changed one");
    t.equal(rerun({ RATE: "eight", TZ: "Asia/Tokyo" }), 1, "a new one");
    const env = { RATE: "eight", TZ: "Asia/Tokyo", GITHUB_SHA: "c0ffee" };
    t.equal(rerun(env), 1, "a volatile one that the code names");
    rmSync(project.path(".msdmd/key"));
    t.equal(rerun(env), 1, "without the key it runs again");
  },
);

t.test("a run whose result was voided exits 1", async (t) => {
  const project = new Project(pair("a", GATED));
  const running = await startGated(project, ["run"]);
  project.write({ "src/a.js": `${read(project, "src/a.js")}\n` });
  t.has(await running.release(), {
    status: 1,
    totals: { PASS: 1 },
    notes: ["void as evidence: check_a, since src/a.js changed during the run"],
  });
});
