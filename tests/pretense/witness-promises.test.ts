// === CHECKS ===
// id: check_trace_in_every_format
//   proves: counterexample_reaches_every_report
//   call: self::the shrunk trace is in every format
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_idle_or_mistaken_model
//   proves: idle_model_is_no_pass, model_mistake_is_never_a_failure
//   call: self::a model that shows nothing, or is itself wrong, is an ERROR
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_watchdog_names_the_step
//   proves: stuck_step_is_named
//   call: self::the watchdog warns, kills, and names the steps
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_seed_and_replay
//   proves: saved_failure_runs_first
//   call: self::a seed reproduces a failure, and its replay runs first
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { readFileSync, rmSync } from "node:fs";
import t from "tap";
import { outcomes, testFile, TILL, tillProject } from "./projects.js";

const CAPPED = {
  "tests/till.test.ts": testFile('const capped = witness(till, () => new Till("caps"));', "capped"),
};

t.test("the shrunk trace is in every format", async (t) => {
  const project = tillProject(CAPPED);
  const formats = ["json", "junit", "tap", "sarif", "github", "markdown"];
  const reports = formats.flatMap((format) => ["--report", `${format}=out/${format}`]);
  const { status, stdout } = project.msdmd(["run", "--seed", "3", ...reports]);
  t.equal(status, 1);
  t.match(stdout, /^FAIL {2}capped {2}\(assertion\)$/m);
  const texts = [
    ["text", stdout],
    ...formats.map((each) => [each, readFileSync(project.path(`out/${each}`), "utf8")]),
  ];
  for (const [format, text] of texts)
    t.match(
      text,
      /1\. add\(10\)[^]{1,20}2\. total\(\) {2}(<|&lt;)- fails here[^]*returns 10[^]*returns 9[^]*seed: +3 /,
      format,
    );
});

t.test("a model that shows nothing, or is itself wrong, is an ERROR", async (t) => {
  const models = {
    idle: 'till.on("add", { name: "never", requires: () => false, args: [oneOf(1)] })',
    empty: "model()",
    asserts: 'till.given("wrong", { update: () => assert.fail("in the model") })',
    contradicts: 'till.invariant("small", (s) => s.cents < 5)',
  };
  const body = Object.entries(models).map(
    ([id, model]) => `const ${id} = witness(${model}, () => new Till(), { seed: 1 });`,
  );
  const file = testFile(`import assert from "node:assert";\n${body.join("\n")}`, ...Object.keys(models));
  const { results } = tillProject({ "tests/till.test.js": file }).json(["run"]);
  t.strictSame(
    outcomes(results),
    Object.keys(models).map((id) => `${id} ERROR exception`),
  );
  t.match(
    results.map(({ message }) => message),
    [
      /"never" never ran in 100 runs[^]*ran: add \d+, total \d+, never 0/,
      /no step called the system/,
      /update of transition "wrong" threw AssertionError/,
      /the model breaks its own invariant "small"/,
    ],
  );
});

t.test("the watchdog warns, kills, and names the steps", async (t) => {
  const steps =
    'scenario(async (step) => { await step("add", 4); await step("add", 5); await step("total"); })';
  const body = `const loops = () => witness(till, () => new Till("loops")).${steps};
const waits = witness(till, () => new Till("waits"), { seed: 1 });
const neverStarts = witness(till, () => { for (;;); }, { seed: 1 });
async function afterwards() { await witness(till, () => new Till()).${steps}; for (;;); }`;
  const ids = ["loops", "waits", "neverStarts", "afterwards"];
  const project = tillProject({
    "tests/till.test.js": testFile(body, ...ids.map((id) => ({ id, timeout: 4 }))),
  });
  const { stdout, stderr } = project.msdmd(["run", "--seed", "1", "--jobs", "4", "--format", "json"]);
  const { results } = JSON.parse(stdout);
  t.strictSame(
    outcomes(results),
    ids.map((id) => `${id} ERROR timeout`),
  );
  const [loops, waits, neverStarts, afterwards] = results.map(({ message }) => message.split("\n").slice(1));
  t.strictSame(loops, [
    "till, seed 1, a scenario",
    "active step: 3. total()",
    "steps before it:",
    "  1. add(4)",
    "  2. add(5)",
  ]);
  t.match(
    waits.join("\n"),
    /^till, seed 1, run 1\nactive step: \d+\. total\(\)\nsteps before it:\n[^]*add\(\d+\)$/,
  );
  t.strictSame(neverStarts, ["till, seed 1, run 1", "active step: 1. set-up"]);
  t.strictSame(afterwards, [], "a model that has ended is not blamed");
  t.strictSame(stderr.trim().split("\n").sort(), [
    "WARN  loops is close to its deadline, in the step total()",
    "WARN  neverStarts is close to its deadline, in the step set-up",
    "WARN  waits is close to its deadline, in the step total()",
  ]);
});

t.test("a seed reproduces a failure, and its replay runs first", async (t) => {
  const project = tillProject(CAPPED);
  const messageOf = (...flags: string[]) => project.json(["run", ...flags]).results[0].message;
  const first = messageOf();
  const seed = /^seed: +(\d+)/m.exec(first)![1]!;
  rmSync(project.path(".msdmd/replays"), { recursive: true });
  t.equal(messageOf("--seed", seed), first);
  t.equal(messageOf("--seed", "-1"), first.replace(/\(run \d+, shrunk.*/, "(from a saved replay)"));
  project.write({ "src/till.js": TILL.replace("Math.min(this.#cents, 9)", "this.#cents") });
  t.strictSame(outcomes(project.json(["run"]).results), ["capped PASS"]);
});
