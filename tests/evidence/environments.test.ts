// === CHECKS ===
// id: check_failure_stands_in_its_environment
//   proves: failure_stands_in_its_environment
//   call: self::a failure under one runtime outlasts a pass under another
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_every_project_has_a_say
//   proves: failure_stands_in_its_environment
//   call: self::a project that holds the test has to run it, and a waived skip in one takes nothing away
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_changed_package_runs_again
//   proves: changed_package_runs_the_check_again
//   call: self::--changed runs a check again after its packages change
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { utimesSync } from "node:fs";
import t from "tap";
import { read, repository } from "../support/adoption.js";
import { failing, HERE, pair, pairs, reseal, states } from "../support/evidence.js";
import { Project } from "../support/project.js";

t.test("a failure under one runtime outlasts a pass under another", async (t) => {
  const project = pairs("a");
  reseal(project, project.json(["run"], failing("a")).receipt, ({ results: [{ environment }] }) =>
    Object.assign(environment, { runtime: "node 18.1", platform: "aix" }),
  );
  project.msdmd(["run"]);
  const { status, stdout } = project.msdmd(["status", "--require", "test-backed"]);
  t.equal(status, 1);
  t.match(stdout, "check_a failed in node 18.1, aix: told to fail");
  t.match(stdout, `in ${HERE}: 1 passed`);
  project.write({ "src/a.js": `${read(project, "src/a.js")}\n` }).msdmd(["run"]);
  t.strictSame(states(project), { check_a: "passed" }, "until the files change");
});

t.test(
  "a project that holds the test has to run it, and a waived skip in one takes nothing away",
  async (t) => {
    const project = new Project({
      ...pair("a"),
      "msdmd.json": '{ "waivers": { "skipped": { "check_a": "too old" } } }',
    });
    const runAs = (name: string, more: object) =>
      reseal(project, project.json(["run"]).receipt, ({ results: [result] }) =>
        Object.assign(result, more, { environment: { ...result.environment, name } }),
      );
    runAs("new", { notRunIn: ["old"], message: "1 of 2 cases skipped" });
    t.match(project.msdmd(["status"]).stdout, "check_a has not been run in the runner's project old");
    runAs("old", { notRunIn: ["new"], outcome: "SKIP", reason: "skipped" });
    const { status, stdout } = project.msdmd(["status", "--require", "test-backed"]);
    t.equal(status, 0);
    t.match(stdout, "check_a passed with 1 of 2 cases skipped");
    t.match(stdout, `check_a was skipped, with a waiver, in old (${HERE})`);
    t.has(project.json(["explain", "check_a"]).checks[0].environments, [
      { name: "new", state: "passed" },
      { name: "old", state: "waived" },
    ]);
  },
);

t.test("--changed runs a check again after its packages change", async (t) => {
  const installed = (version: string) => ({
    "node_modules/rates/index.js": "exports.rate = 7;",
    "node_modules/.package-lock.json": version,
  });
  const project = repository({ ...pair("a"), ".gitignore": "node_modules", ...installed("1") });
  const rerun = () => project.json(["run", "--changed"]);
  rerun();
  project.write({ ...installed("1"), "node_modules/.cache/a": "", "node_modules/a.tsbuildinfo": "" });
  t.equal(rerun().results.length, 0, "a new install of the same");
  project.write({ "node_modules/rates/package.json": '{ "version": "2" }', ...installed("1") });
  t.equal(rerun().results.length, 1, "another version, under the installer's same list");
  project.write(installed("2"));
  t.strictSame(states(project), { check_a: "passed" }, "status does not judge packages");
  t.strictSame(rerun().notes, [
    "1 of 1 checks run again in spite of a PASS, since the installed node packages are not those that it ran with",
  ]);
  utimesSync(project.path("node_modules/.package-lock.json"), 1000, 1000);
  project.write({ "node_modules/rates/index.js": "exports.rate = 8;" });
  t.equal(rerun().results.length, 1, "an edit by hand");
});
