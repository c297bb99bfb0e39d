// Puts one framework's fixture through the table of situations.
import { readFileSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { isRunning } from "../support/processes.js";
import { DISRUPTIVE, type Fixture, type Situation, SITUATIONS } from "./situations.js";

const HANG_SECONDS = 1;
/**
 * `check` differs from `file` only in that the plug-in must pick one test among its neighbours, and each costs a start
 * of the runner. These are the ways to be picked. .ci/try-versions sets WHOLE_TABLE, and so tries every situation.
 */
const PICKED_ALONE: Situation[] = ["fails", "same_title_passing_twin", "parametrized", "suite_passes"];

export function conforms(fixture: Fixture) {
  const ordinary = Object.keys(fixture.calls).filter((id) => fixture.calls[id] !== null) as Situation[];
  const disruptive = DISRUPTIVE.filter((id) => fixture.disruptive[id] !== null);
  const project = new Project({
    "msdmd.json": '{ "undeclared": "none", "timeout": 120 }',
    "src/promise.sql": contracts("--", "promise"),
    [fixture.fileFor("ordinary")]:
      checks(fixture.marker, ...ordinary.map((id) => ({ id, call: `self::${fixture.calls[id]}` }))) +
      fixture.ordinary,
    ...Object.fromEntries(
      disruptive.map((id) => [
        fixture.fileFor(id),
        checks(fixture.marker, {
          id,
          call: `self::${fixture.disruptiveCall}`,
          timeout: id === "hangs" ? HANG_SECONDS : undefined,
        }) + fixture.disruptive[id],
      ]),
    ),
  });
  const strayFile = new Project().path("pid");
  const env = { ...fixture.prepare(project), STRAY_PID: strayFile };
  const run = (...args: string[]) => {
    const { stdout, stderr } = project.msdmd(["run", "--format", "json", ...args], { env });
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  };

  function expectOutcomes(test, ids: readonly Situation[], results: any[]) {
    const found = results.map(({ id, outcome, reason }) => [
      id,
      SITUATIONS[id].includes(" ") ? `${outcome} ${reason}` : outcome,
    ]);
    const messages = Object.fromEntries(
      results.map(({ id, message, output }) => [id, `${message} ${output?.slice(-300) ?? ""}`]),
    );
    test.strictSame(
      Object.fromEntries(found),
      Object.fromEntries(ids.map((id) => [id, SITUATIONS[id]])),
      "outcomes",
      { messages },
    );
  }

  function expectAccounts(test, { results, notes }) {
    const messageOf = (id: Situation) => results.find((each) => each.id === id)?.message;
    if (fixture.calls.suite_test_fails)
      test.match(messageOf("suite_test_fails"), "culprit", "a suite's result names the test that failed");
    if (fixture.calls.suite_test_skips)
      test.match(messageOf("suite_test_skips"), "culprit", "and the test that was skipped");
    if (fixture.calls.parametrized_case_skips)
      test.match(messageOf("parametrized_case_skips"), /skipped/, "a pass tells of its skipped case");
    test.equal(isRunning(Number(readFileSync(strayFile, "utf8"))), false, "the stray process is gone");
    test.match(notes.join("\n"), "sleep 600", "and the run says so");
  }

  // A disruptive test is alone in its file, so its batch here is the one that it has under any isolation by itself.
  t.test("--isolation file", async (t) => {
    const report = run("--isolation", "file");
    expectOutcomes(t, [...ordinary, ...disruptive], report.results);
    expectAccounts(t, report);
  });

  t.test("--isolation check", async (t) => {
    const ids = process.env.WHOLE_TABLE ? ordinary : ordinary.filter((id) => PICKED_ALONE.includes(id));
    expectOutcomes(t, ids, run("--isolation", "check", ...ids).results);
  });

  t.test("--isolation session", async (t) => {
    const report = run("--isolation", "session", ...ordinary, "hangs");
    expectOutcomes(t, [...ordinary, "hangs"], report.results);
    expectAccounts(t, report);
  });

  t.test("-- COMMAND", async (t) => {
    const report = run("--", ...fixture.command(fixture.fileFor("ordinary")));
    const ran = ordinary.filter((id) => id !== "is_never_registered");
    expectOutcomes(t, ran, report.results);
    expectAccounts(t, report);
    t.strictSame(
      report.notRun.map(({ id }) => id).sort(),
      [...ordinary, ...disruptive].filter((id) => !ran.includes(id)).sort(),
    );
    expectOutcomes(
      t,
      disruptive,
      disruptive.flatMap((id) => run("--", ...fixture.command(fixture.fileFor(id))).results),
    );
  });
}
