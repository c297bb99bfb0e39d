import { readFileSync, rmSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import { doubling, fatesIn, javascriptPair, MUTATE, situation, verifiedIn } from "../support/mutation.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const QUICK = [...MUTATE, "--quick"];
const DOUBLE = "exports.double = (n) => n * 2;";
const ASSERTS = "assert.equal(subject.double(4), 8);";

t.test("each way that a falsifier can fare", async (t) => {
  const counter = JSON.stringify(new Project({ runs: "" }).path("runs"));
  const guard =
    "class Refusal extends Error {}\nexports.double = (n) => {\n  if (n > 9) throw new Refusal();\n  return n * 2;\n};";
  const flaky = `const fs = require("node:fs"); fs.appendFileSync(${counter}, "x"); assert.notEqual(fs.statSync(${counter}).size, 2);`;
  const checksum = `assert.equal(require("node:fs").statSync("src/checksum.js").size, ${(contracts("//", "checksum") + DOUBLE).length});`;
  const project = new Project({
    ...situation("caught", DOUBLE, ASSERTS, ["* 2", "* 3"]),
    ...situation("missed", DOUBLE, ASSERTS, ["* 2", "* 3"], ["* 2", "+ 4"]),
    ...situation("erased", DOUBLE, ASSERTS, ["n * 2", "undefined"]),
    ...situation("broken", DOUBLE, ASSERTS, ["* 2", "* ("]),
    ...situation("crashed", DOUBLE, ASSERTS, ["* 2", "* nothing"]),
    ...situation("refused", guard, ASSERTS, ["> 9", "< 9", { raises: "Refusal" }]),
    ...situation("planted", guard, ASSERTS, ["return n * 2", "throw new Refusal()", { raises: "Refusal" }]),
    ...situation("flaky", DOUBLE, flaky, ["* 2", "* 3"]),
    ...situation("checksum", DOUBLE, checksum, ["* 2", "* 30"]),
    ...javascriptPair(
      "data",
      'exports.rates = require("./rates.json");',
      "assert.equal(subject.rates.tax, 20);",
    ),
    "src/rates.json": '{\r\n  "tax": 20\r\n}\r\n',
    ...falsifiers("data", ["src/rates.json", "20\n}", "21\n}"]),
    ...javascriptPair("bare", DOUBLE, ASSERTS),
    "msdmd.json": '{ "mutation": { "basis": "falsifier" } }',
  });
  const { status, ...report } = project.json(QUICK);
  t.strictSame([status, schemaErrors("mutate", report), report.mutants], [1, [], []]);
  t.strictSame(fatesIn(report), {
    bare: "",
    broken: "does-not-compile",
    caught: "caught",
    checksum: "fails-on-any-edit",
    crashed: "crash",
    data: "caught",
    erased: "blunt",
    flaky: "not-repeatable",
    missed: "caught,missed",
    planted: "crash",
    refused: "caught",
  });
  t.strictSame(verifiedIn(report), ["caught", "data", "refused"]);
  const statuses = project.json(["status"]).contracts;
  t.strictSame(
    statuses.filter(({ rung }) => rung === "mutation-verified").map(({ id }) => id),
    verifiedIn(report),
  );
  t.match(statuses[0], { blockers: [/`msdmd falsify bare --file/] });
});

t.test(
  "a neighbour makes a falsifier blunt, and the verdict goes stale with all that it rests on",
  async (t) => {
    const neighbour = (body: string) => ({
      "tests/test_small.py": `${checks("#", { id: "test_small", proves: "small" })}from fees import fee\ndef test_small():\n    ${body}\n`,
    });
    const project = new Project({
      "fees.py": `${contracts("#", "capped", "small")}def fee(cents):\n    if cents < 0:\n        raise ValueError\n    return min(cents // 10, 50)\n`,
      "tests/test_capped.py": `${checks("#", { id: "test_capped", proves: "capped" })}from fees import fee\ndef test_capped():\n    assert fee(900) == 50\n`,
      ...neighbour("assert fee(100) == 10"),
      ...falsifiers("capped", ["fees.py", "min(", "max("]),
      ...falsifiers("small", ["fees.py", "cents < 0", "cents < 200", { raises: "ValueError" }]),
    });
    const capped = () => project.json(["status"]).contracts[0];
    t.strictSame(fatesIn(project.json(QUICK)), { capped: "blunt", small: "caught" });
    t.match(
      project.msdmd(["explain", "capped"]).stdout,
      /blunt: it also fails test_small[^\n]*`also: \[small\]`/,
    );
    project.write(falsifiers("capped", ["fees.py", "min(", "max(", { also: ["small"] }]));
    t.match(capped().mutation.stale, /capped\.yaml/);
    const again = project.json(QUICK);
    t.strictSame([verifiedIn(again), again.runs.neighbours], [["capped", "small"], 0]);
    project.write(neighbour("assert fee(150) == 15"));
    t.match(capped(), { rung: "test-backed", mutation: { stale: /test_small/ } });
  },
);

t.test("the rung comes with a falsifier that is tried, and goes when it is removed", async (t) => {
  const project = doubling("one");
  const rung = () => project.json(["status"]).rung;
  t.match(project.json(MUTATE), { status: 1, contracts: [{ verified: false, score: 100 }] });
  t.equal(rung(), "test-backed");
  project.write(falsifiers("one", ["src/one.js", "* 2", "* 3"]));
  t.match(project.json(MUTATE).contracts, [{ verified: true, complete: true, score: 100 }]);
  t.equal(rung(), "mutation-verified");
  rmSync(project.path("msdmd.falsifiers"), { recursive: true });
  t.equal(rung(), "test-backed");
});

t.test("one build serves every run on the same edit, and one every control", async (t) => {
  const log = new Project({ builds: "" }).path("builds");
  const built = (id: string) =>
    situation(id, DOUBLE, `assert.equal(require("../dist/${id}.js").double(4), 8);`, ["* 2", "* 3"]);
  const build = `echo >> '${log}' && mkdir -p dist && cp src/* dist`;
  const project = new Project({
    ...built("one"),
    ...built("two"),
    ...built("three"),
    "msdmd.json": JSON.stringify({ mutation: { build } }),
  });
  t.strictSame(verifiedIn(project.json([...QUICK, "--jobs", "1"])), ["one", "three", "two"]);
  t.equal(
    readFileSync(log, "utf8").length,
    8,
    "the clean code, each falsifier and its repeat, and the controls",
  );
});
