import { readFileSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { EVERY_REPORT, readReports } from "../support/consumers.js";
import { Project } from "../support/project.js";

// === CHECKS ===
// id: check_tracked_file_is_spared
//   proves: output_spares_tracked_files, output_spares_new_files
//   call: self::neither --out nor --report replaces a source file, tracked or new
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_old_page_is_withdrawn
//   proves: failed_report_leaves_no_old_page
//   call: self::a mistyped flag and a failure each withdraw the earlier page
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_failed_job_is_red
//   proves: no_report_greener_than_its_job
//   call: self::a job that fails with no failing check is red for every reader
//   requires: prove
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_exit_two_replaces_reports
//   proves: stale_report_never_survives
//   call: self::neither exit 2 nor a kill leaves a green report
//   requires: prove
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_awkward_names
//   proves: users_text_stays_text
//   call: self::a name full of syntax reaches every reader as text
//   requires: prove
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===

t.test("neither --out nor --report replaces a source file, tracked or new", async (t) => {
  const source = contracts("//", "promise");
  const project = new Project({ "a.js": source });
  project.git("init", "-q");
  project.git("add", ".");
  project.write({ "new.js": source.replace("promise", "other"), "empty.xml": "" });
  for (const [file, ...args] of [
    ["a.js", "audit", "--report", "junit=a.js"],
    ["new.js", "report", "--out", "new.js"],
  ]) {
    const before = readFileSync(project.path(file), "utf8");
    t.match(project.msdmd(args), { status: 2, stderr: `${file}: msdmd did not write it` });
    t.equal(readFileSync(project.path(file), "utf8"), before);
  }
  t.equal(project.msdmd(["audit", "--report", "junit=empty.xml"]).status, 1);
});

t.test("a mistyped flag and a failure each withdraw the earlier page", async (t) => {
  const project = new Project({ "a.js": contracts("//", "promise") });
  const page = () => readFileSync(project.path("page.html"), "utf8");
  for (const flags of [["--fromat"], ["--root", "nowhere"]]) {
    project.msdmd(["report", "--out", "page.html"]);
    t.match(page(), 'id="rung"');
    t.equal(project.msdmd(["report", "--out", "page.html", ...flags]).status, 2);
    t.ok(/<h1>No verdict<.*Made <time/s.test(page()) && !page().includes('id="rung"'), flags[0]);
  }
});

const withCheck = (body: string, entry = {}) =>
  new Project({
    "a.js": contracts("//", "promise"),
    "a.test.mjs": `${checks("//", { id: "test_it", ...entry })}export function test_it() { ${body} }`,
  });

t.test("a job that fails with no failing check is red for every reader", async (t) => {
  const project = withCheck("", { mutates: "db" });
  t.equal(project.msdmd(["run", "--deny", "db", ...EVERY_REPORT]).status, 1);
  t.same(readReports(project).green, []);
});

t.test("neither exit 2 nor a kill leaves a green report", async (t) => {
  // While the check runs, the files hold what a kill would leave.
  const project = withCheck(
    'process.getBuiltinModule("fs").cpSync(".msdmd/out", "during/.msdmd/out", { recursive: true });',
  );
  project.msdmd(["audit", ...EVERY_REPORT]);
  t.equal(project.msdmd(["audit", "--strcit", ...EVERY_REPORT]).status, 2);
  t.same(readReports(project).green, []);
  project.msdmd(["audit", ...EVERY_REPORT]);
  project.msdmd(["run", ...EVERY_REPORT]);
  t.same(readReports({ path: (file) => project.path(`during/${file}`) }).green, []);
});

t.test("a name full of syntax reaches every reader as text", async (t) => {
  const project = new Project({ "a # SKIP <b>&`%0A.js": contracts("//", "x # SKIP <b>") });
  project.msdmd(["audit", ...EVERY_REPORT]);
  const { green, faults, junit, tap, markdown } = readReports(project);
  t.same(
    [green, faults, tap.points.filter(({ skip }) => skip), markdown.tags.includes("b")],
    [[], [], [], false],
  );
  t.match(junit.cases[0]!.body, "<b>&`%0A");
});
