// === CHECKS ===
// id: check_unobserved_file_counts
//   proves: unobserved_file_counts
//   call: self::a tracked file counts unseen, unless it is a module or ignored
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_changed_variable_runs_again
//   proves: changed_variable_runs_the_check_again
//   call: self::--changed compares the variables that a check read, by a key that receipts do not hold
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
  "--changed compares the variables that a check read, by a key that receipts do not hold",
  async (t) => {
    const project = new Project(pair("a", "process.env.RATE;"));
    const rerun = (env: Record<string, string>) => project.json(["run", "--changed"], { env }).results.length;
    const { receipt } = project.json(["run"], { env: { RATE: "seven-percent" } });
    t.notMatch(read(project, receiptFile(receipt)), "seven-percent");
    t.strictSame(states(project), { check_a: "passed" }, "status does not judge the environment");
    t.strictSame([rerun({ RATE: "seven-percent", UNREAD: "1" }), rerun({ RATE: "eight" })], [0, 1]);
    rmSync(project.path(".msdmd/key"));
    t.equal(rerun({ RATE: "eight" }), 1, "without the key it runs again");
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
