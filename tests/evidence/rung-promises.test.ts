// === CHECKS ===
// id: check_edits_and_rungs
//   proves: changed_input_drops_the_rung
//   call: self::an edit drops the rungs that rest on it, and no other
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_mid_run_edit
//   proves: input_changed_mid_run_voids_result
//   call: self::an edit during the run voids the results that used the file
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_claims_gate
//   proves: claim_above_evidence_fails
//   call: self::a claim above the evidence fails
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_changed_selection
//   proves: changed_runs_what_has_no_fresh_pass
//   call: self::--changed runs what has no fresh PASS
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_shards_add_up
//   proves: shards_add_up_to_the_whole
//   call: self::shards add up, and a missing one shows
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { rmSync } from "node:fs";
import t from "tap";
import { read } from "../support/adoption.js";
import {
  copyReceipts,
  failing,
  GATED,
  pair,
  pairs,
  rungs,
  staleness,
  startGated,
  states,
  whileEdited,
} from "../support/evidence.js";
import { Project } from "../support/project.js";

const [PROTOTYPE, BACKED] = ["implemented-prototype", "test-backed"];

t.test("an edit drops the rungs that rest on it, and no other", async (t) => {
  const project = new Project({
    ...pair("a", 'require("./shared.js"); fs.readFileSync("docs/rates.txt");'),
    ...pair("b"),
    "tests/shared.js": "",
    "docs/rates.txt": "1",
  });
  t.strictSame(rungs(project), { a: PROTOTYPE, b: PROTOTYPE });
  project.msdmd(["run"]);
  const edits = [
    ["src/a.js", read(project, "src/a.js").replace("a result", "another result")],
    ...["src/a.js", "tests/a.test.js", "tests/shared.js", "docs/rates.txt"].map((file) => [
      file,
      `${read(project, file)}\n`,
    ]),
  ];
  for (const [file, text] of edits)
    t.strictSame(whileEdited(project, { [file]: text }, rungs), { a: PROTOTYPE, b: BACKED }, file);

  project.write({ "README.md": "news", "src/other.js": "", "data/other.csv": "", "tests/more.js": "" });
  t.has(project.json(["status", "--require", BACKED]), { status: 0, rung: BACKED });
  project.write({ "docs/rates.txt": "2" });
  t.has(project.json(["status", "--require", BACKED]), { status: 1, rung: PROTOTYPE });
  project.msdmd(["run", "a"]);
  t.strictSame(rungs(project), { a: BACKED, b: BACKED });
});

t.test("an edit during the run voids the results that used the file", async (t) => {
  const project = new Project({
    ...pair("a", `fs.readFileSync("rates.csv"); ${GATED}`),
    ...pair("b", 'fs.appendFileSync("src/b.js", "\\n");'),
    ...pair("c"),
    "rates.csv": "1",
  });
  const running = await startGated(project, ["run"]);
  project.write({ "rates.csv": "2" }).write({ "rates.csv": "1" });
  t.strictSame((await running.release()).notes, [
    "void as evidence: check_a, since rates.csv changed during the run",
    "void as evidence: check_b, since src/b.js changed during the run",
  ]);
  t.strictSame(staleness(project), {
    check_a: "rates.csv changed during the run",
    check_b: "src/b.js changed during the run",
  });
  t.strictSame(rungs(project), { a: PROTOTYPE, b: PROTOTYPE, c: BACKED });
});

t.test("a claim above the evidence fails", async (t) => {
  const project = pairs("a", "b").write({
    "README.md": "# Shop\n\nStatus: `[test-backed]`\n\n| src/a.js | [test-backed] |\n",
  });
  for (const file of ["src/a.js", "src/b.js"])
    project.write({ [file]: `// [test-backed]\n${read(project, file)}` });
  const command = ["status", "--claims", "README.md", "src/a.js", "src/b.js"];
  project.msdmd(["run", "a"]);
  const { status, claims } = project.json(command);
  t.equal(status, 1);
  t.strictSame(
    claims.map(({ file, line, subject, ok }) => [`${file}:${line}`, subject, ok]),
    [
      ["README.md:3", "the project", false],
      ["README.md:5", "src/a.js", true],
      ["src/a.js:1", "src/a.js", true],
      ["src/b.js:1", "src/b.js", false],
    ],
  );
  t.match(project.msdmd(command).stdout, "which has earned [implemented-prototype]\n     README.md:3  ");
  project.msdmd(["run", "b"]);
  t.equal(project.msdmd(command).status, 0);
  t.equal(project.write({ "README.md": "[mutation-verified]" }).msdmd(command).status, 1);
});

t.test("--changed runs what has no fresh PASS", async (t) => {
  const project = pairs("a", "b", "c").write(pair("old", "", { deprecated: "replaced" }));
  const changed = () => {
    const { status, results, fresh } = project.json(["run", "--changed"]);
    return [status, results.map(({ id }) => id), fresh];
  };
  project.msdmd(["run"]);
  project.msdmd(["run", "c"], failing("c"));
  const again = project.json(["run", "--changed", "c"], failing("c"));
  t.has(again, { status: 1, totals: { FAIL: 1 } }, "a failure runs again, though nothing changed");
  project.write({ "src/b.js": `${read(project, "src/b.js")}\n`, ...pair("d") });
  t.strictSame(changed(), [0, ["check_b", "check_c", "check_d"], ["check_a"]]);
  t.strictSame(changed(), [0, [], ["check_a", "check_b", "check_c", "check_d"]]);
  project.write({ "tests/new.test.js": 'test("new", () => {});' });
  t.equal(changed()[0], 1, "a gap still fails it");
});

t.test("shards add up, and a missing one shows", async (t) => {
  const checkout = () => pairs("a", "b", "c");
  const answer = (project: Project) => {
    const { rung, blockers, modules, totals, contracts } = project.json(["status"]);
    return {
      rung,
      blockers,
      modules,
      totals,
      contracts: contracts.map((each) => [each.rung, each.blockers]),
    };
  };
  const [whole, merged] = [checkout(), checkout()];
  whole.msdmd(["run"], failing("c"));
  const shards = [1, 2, 3, 4].map((index) => {
    const project = checkout();
    const { status, results } = project.json(["run", "--shard", `${index}/4`], failing("c"));
    copyReceipts(project, merged, `shard-${index}`);
    return [status, ...results.map(({ id }) => id)];
  });
  t.strictSame(shards, [[0, "check_a"], [0, "check_b"], [1, "check_c"], [0]]);
  t.strictSame(answer(merged), answer(whole));
  rmSync(merged.path(".msdmd/receipts/shard-2"), { recursive: true });
  t.strictSame(states(merged), { check_a: "passed", check_b: "not-run", check_c: "failed" });
});
