import t from "tap";
import { noFalsifierAdvice } from "../../src/model/falsifier-advice.js";
import { read } from "../support/adoption.js";
import { failing, pair, reseal, rungs, whileEdited } from "../support/evidence.js";
import { falsifiers } from "../support/falsifiers.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const [PROTOTYPE, BACKED] = ["implemented-prototype", "test-backed"];

t.test("a recorded gap earns no rung", async (t) => {
  const project = new Project({ ...pair("a"), "tests/old.test.js": 'test("old", () => {});' });
  project.msdmd(["baseline"]);
  t.equal(project.msdmd(["run"]).status, 0);
  const report = project.json(["status", "--require", BACKED]);
  t.strictSame([report.status, report.rung, report.contracts[0].rung], [1, PROTOTYPE, BACKED]);
  t.strictSame(report.blockers, [
    "gap (in the baseline) at tests/old.test.js:1: executable check old has no resolving CHECKS declaration",
  ]);

  const touched = new Project({
    ...pair("a", "", {}, { cleanup: "" }),
    ...pair("b", "", { then: "" }),
    ...pair("c"),
  });
  touched.msdmd(["baseline"]);
  t.equal(touched.msdmd(["run"]).status, 0);
  t.strictSame(rungs(touched), { a: PROTOTYPE, b: PROTOTYPE, c: BACKED });
});

t.test("a rung is capped by those required", async (t) => {
  const project = new Project({
    ...pair("a", "", { requires: "b" }),
    ...pair("b", "", { requires: "c" }),
    ...pair("c"),
    ...pair("d"),
  });
  project.msdmd(["run"], failing("c"));
  t.strictSame(
    project.json(["status"]).contracts.map(({ rung, blockers }) => [rung, ...blockers]),
    [
      [PROTOTYPE, "it requires b, which is [implemented-prototype]"],
      [PROTOTYPE, "it requires c, which is [implemented-prototype]"],
      [PROTOTYPE, "check_c failed: told to fail"],
      [BACKED, noFalsifierAdvice("d")],
    ],
  );
  project.msdmd(["run", "c"]);
  t.equal(project.json(["status"]).rung, BACKED);
});

t.test("the highest rung needs a fresh verdict on top of a fresh PASS", async (t) => {
  const project = new Project({
    ...pair("a"),
    ...falsifiers("a", ["src/a.js", "value = 1", "value = 2"]),
    "msdmd.json": '{ "mutation": { "minScore": 50 } }',
  });
  const standing = () => {
    const { rung, contracts } = project.json(["status"]);
    return [rung, ...contracts[0].blockers];
  };
  project.msdmd(["run"]);
  project.msdmd(["mutate"]);
  t.strictSame(standing(), ["mutation-verified"]);
  t.strictSame(schemaErrors("status", project.json(["status"])), []);
  t.match(project.msdmd(["explain", "a"]).stdout, /mutation of a {2}verified[^]*\n +- exports\.value = 1;/);

  project.msdmd(["run"], failing("a"));
  t.strictSame(standing(), [PROTOTYPE, "check_a failed: told to fail"]);
  const hollow = read(project, "tests/a.test.js").replace("assert.equal", "void ");
  whileEdited(project, { "tests/a.test.js": hollow }, () => {
    project.msdmd(["run"]);
    t.strictSame(standing(), [
      BACKED,
      "its mutation verdict is stale, since tests/a.test.js changed: run `msdmd mutate`",
    ]);
  });

  project.msdmd(["run"]);
  const { receipt } = project.json(["status"]).contracts[0].mutation;
  reseal(project, receipt, ({ mutations }) => (mutations[0].score = 49));
  t.strictSame(standing(), [BACKED, "its mutation score of 49 is below mutation.minScore, 50"]);
  reseal(
    project,
    receipt,
    ({ mutations }) => (mutations[0].waivers = [{ mutant: "m1", reason: "equivalent" }]),
  );
  t.strictSame(standing(), [BACKED, "mutant m1 is no longer waived: run `msdmd mutate`"]);
});
