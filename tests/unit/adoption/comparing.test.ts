import t from "tap";
import { parseBaseline, printBaseline } from "../../../src/audit/baseline/format.js";
import { reviseBaseline } from "../../../src/audit/baseline/revise.js";
import { applyWaivers } from "../../../src/session/against/waivers.js";
import { checks, contracts } from "../../support/blocks.js";
import { differences, inMemory } from "../../support/versions.js";

const body = (name: string, code = name) => `def ${name}():\n    assert ${code}\n`;
const json = (config: object) => ({ "msdmd.json": JSON.stringify(config) });
const falsifier = (why: string, find: string, replace: string) =>
  `- why: ${why}\n  edits: [{file: app.py, find: ${find}, replace: ${replace}}]\n`;
const PROMISE = { id: "promise", class: "money", requires: "base" };
const app = (fields = {}) => `${contracts("#", { ...PROMISE, ...fields }, "base")}one = two\n`;
const SUITE = "class TestAll:\n    def test_x(self):\n        assert x\n";
const tests = (fields = {}, code = body("test_a") + SUITE + "    def test_y(self):\n        assert y\n") =>
  checks(
    "#",
    { id: "check_a", call: "self::test_a", requires: "db", ...fields },
    { id: "check_all", proves: "base", call: "self::TestAll" },
  ) + code;
const CODE = tests().split("=== END CHECKS ===\n")[1]!;
const FALSIFIERS = "msdmd.falsifiers/promise.yaml";
const PROJECT = {
  "app.py": app(),
  "other.py": "x = 1\n",
  "data.csv": "",
  "docs/a.md": "",
  "test_app.py": tests(),
  [FALSIFIERS]: falsifier("first", "one", "1") + falsifier("second", "two", "2"),
};

t.test("each field of a declaration", async (t) => {
  const changes: [object, string[]][] = [
    [{ "app.py": app({ since: "2", class: "money, more" }) }, []],
    [{ "app.py": app({ class: "other" }) }, ["class-dropped promise"]],
    [{ "app.py": app({ requires: undefined }) }, ["requirement-dropped promise"]],
    [{ "app.py": "one = two\n", "b.py": app() }, ["contract-moved promise", "contract-moved base"]],
    [{ "test_app.py": tests({ proves: "base" }) }, ["check-lost check_a"]],
    [{ "test_app.py": tests({ id: "check_b", timeout: 5 }) }, []],
    [{ "test_app.py": tests({ call: "self::test_x" }) }, ["check-repointed check_a"]],
    [{ "test_app.py": tests({ call: "self::test_b" }, CODE.replace("def test_a", "def test_b")) }, []],
    [{ "test_app.py": tests({}, CODE.replace("assert test_a", "assert True")) }, ["test-edited check_a"]],
    [{ "test_app.py": tests({}, body("test_a") + SUITE) }, ["check-narrowed check_all"]],
    ...[{ requires: "db, gpu" }, { timeout: 60 }, { mutates: "network" }, { cleanup: "hmmm" }].map(
      (fields): [object, string[]] => [{ "test_app.py": tests(fields) }, ["check-changed check_a"]],
    ),
  ];
  for (const [changed, expected] of changes) t.same((await differences(PROJECT, changed)).findings, expected);
});

t.test("each key of the configuration", async (t) => {
  const changes: [before: object, after: object, string[]][] = [
    [{}, { exclude: ["other.py"] }, ["setting-changed exclude"]],
    [{}, { include: ["*app.py"] }, ["setting-changed include"]],
    [{}, { tests: ["test_*", "other.py"] }, ["setting-changed tests"]],
    [{}, { harness: ["other.py"] }, ["setting-changed harness"]],
    [{}, { undeclared: "declaring-files" }, ["setting-changed undeclared"]],
    [{}, { undeclared: "none" }, ["REFUSED check-hidden undeclared", "setting-changed undeclared"]],
    [{}, { python: "true" }, ["setting-changed python"]],
    [{}, { pythonPath: ["stubs"] }, ["setting-changed pythonPath"]],
    [{}, { timeout: 21 }, ["setting-changed timeout"]],
    [{ isolation: "check" }, {}, ["setting-changed isolation"]],
    [
      {},
      { capabilities: { db: { command: "true" }, unused: { env: "X" } } },
      ["setting-changed capabilities.db"],
    ],
    [{}, { waivers: { skipped: { check_a: "slow" } } }, ["waiver-added waivers.skipped.check_a"]],
    [{}, { waivers: { mutants: { abc: "the same" } } }, ["waiver-added waivers.mutants.abc"]],
    [{ mutation: { minScore: 50 } }, {}, ["REFUSED min-score-lowered mutation.minScore"]],
    [{ mutation: { build: "make" } }, {}, ["setting-changed mutation.build"]],
    [{}, { inputs: { ignore: ["*.csv"] } }, ["REFUSED inputs-widened inputs.ignore"]],
    [{ inputs: { ignore: [] } }, {}, ["REFUSED inputs-widened inputs.ignore"]],
    [{ inputs: { ignore: [] } }, { inputs: { ignore: ["*.bin"] } }, ["setting-changed inputs.ignore"]],
  ];
  for (const [before, after, expected] of changes)
    t.same(
      (await differences({ ...PROJECT, ...json(before) }, json(after))).findings,
      expected,
      JSON.stringify(after),
    );
  const loose = {
    undeclared: "none",
    timeout: 99,
    isolation: "file",
    inputs: { ignore: ["*.csv"] },
    waivers: { skipped: { a: "b" } },
  };
  const tight = { isolation: "check", inputs: { ignore: [] }, mutation: { minScore: 1 } };
  t.same(
    (await differences({ ...PROJECT, ...json(loose) }, json(tight))).findings,
    [],
    "tightening is not listed",
  );
});

t.test("falsifiers that are reordered, edited, swapped or added", async (t) => {
  const found = (...list: string[]) => differences(PROJECT, { [FALSIFIERS]: list.join("") });
  const [first, second] = [falsifier("first", "one", "1"), falsifier("second", "two", "2")];
  t.same(await found(second, first), { findings: [], facts: [] });
  t.same((await found(`${first}  also: [base]\n`, second)).findings, ["falsifier-edited promise"]);
  t.same(await found(second, falsifier("third", "one = two", "3")), {
    findings: ["REFUSED falsifier-removed promise"],
    facts: ["falsifier-added promise", "falsifier-removed promise"],
  });
});

t.test("a baseline may gain a line only for a test that was there, undeclared", async (t) => {
  const line = (file: string, name: string) => `undeclared-check ${file} ${name}\n`;
  const old = { "test_a.py": body("test_a", "1"), "msdmd.baseline": line("test_a.py", "test_a") };
  const grew = async (before: object, after: object) =>
    (await differences({ ...old, ...before }, after)).findings;
  const moved = { "test_a.py": undefined, "msdmd.baseline": line("test_b.py", "test_b") };
  t.same(await grew({}, { ...moved, "test_b.py": body("test_b", "1") }), [], "moved and retitled");
  t.same(await grew({}, { ...moved, "test_b.py": body("test_b", "2") }), [
    "REFUSED baseline-grew undeclared-check test_b.py test_b",
  ]);
  const both = { "msdmd.baseline": line("test_a.py", "test_a") + line("lib/test_b.py", "test_b") };
  const second = { "lib/test_b.py": body("test_b", "1") };
  t.same(await grew(second, both), [], "unrecorded before, as a test that an upgrade finds");
  t.same(
    await grew({ ...second, ...json({ exclude: ["lib"] }) }, { ...both, ...json({}) }),
    [],
    "excluded before",
  );
  const refusal = ["REFUSED baseline-grew undeclared-check lib/test_b.py test_b"];
  t.same(await grew({}, { ...both, ...second }), refusal, "a copy");
  t.same(
    await grew({ "lib/test_b.py": checks("#", "test_b") + body("test_b", "1") }, { ...both, ...second }),
    refusal,
    "declared before",
  );

  const orphan = { "b.py": contracts("#", "orphan"), "msdmd.baseline": "unproven-contract orphan\n" };
  const first = (undeclared: string) =>
    grew({ "msdmd.baseline": undefined, ...json({ undeclared }) }, orphan);
  t.same(await first("all"), ["baseline-grew unproven-contract orphan"]);
  t.same(await first("none"), ["REFUSED baseline-grew unproven-contract orphan"]);
});

t.test("a waiver of a setting counts only in the change that brings it", async (t) => {
  const lowered = [
    {
      kind: "min-score-lowered",
      id: "mutation.minScore",
      file: "msdmd.json",
      line: 1,
      message: "",
      remedy: "",
    },
  ];
  const waiver = { "mutation.minScore": "too strict" };
  t.same(
    [{}, waiver].map((before) => applyWaivers(lowered, before, waiver).violations.length),
    [0, 1],
  );
});

t.test("a carried line keeps its reason and its comment", async (t) => {
  const { graph } = await inMemory({ "test_a.py": body("test_a") + body("test_z") });
  const line = (name: string) => `undeclared-check test_a.py ${name}`;
  const old = parseBaseline(`${line("test_a")}\n# flaky\n${line("test_b")}  # slow\n`, "refuse");
  const formerLines = new Map([[line("test_z"), line("test_b")]]);
  const { baseline } = reviseBaseline(graph.gaps, old, { prune: false, reason: "other", formerLines });
  t.same(printBaseline(baseline).split("\n").slice(1), [
    line("test_a"),
    "# flaky",
    `${line("test_z")}  # slow`,
    "",
  ]);
});
