// === CHECKS ===
// id: check_protected_files
//   proves: falsifier_never_edits_a_check
//   call: self::a falsifier may not edit what judges it
//   mutates: none
//   cleanup: none
//
// id: check_displaced_falsifier
//   proves: displaced_falsifier_is_a_gap
//   call: self::a find that does not occur exactly once is stale
//   mutates: none
//   cleanup: none
//
// id: check_missed_falsifier
//   proves: missed_falsifier_blocks_the_rung
//   call: self::every falsifier has to be caught
//   mutates: none
//   cleanup: none
//
// id: check_blunt_falsifiers
//   proves: blunt_falsifiers_earn_nothing
//   call: self::one falsifier has to be sharp
//   mutates: none
//   cleanup: none
//
// id: check_neighbours
//   proves: only_unrelated_contracts_make_blunt
//   call: self::only the checks of unrelated contracts are neighbours
//   mutates: none
//   cleanup: none
//
// id: check_inconclusive_endings
//   proves: only_an_assertion_catches_a_falsifier
//   call: self::only a failed assertion in test code is a catch
//   mutates: none
//   cleanup: none
//
// id: check_raises
//   proves: raises_counts_only_the_codes_own_throw
//   call: self::raises counts one class, from a statement that was there
//   mutates: none
//   cleanup: none
//
// id: check_products_assert
//   proves: products_own_assert_is_a_crash
//   call: self::the product's own assert kills no mutant
//   mutates: none
//   cleanup: none
//
// id: check_no_falsifier
//   proves: only_falsifiers_earn_the_rung
//   call: self::killed mutants verify nothing
//   mutates: none
//   cleanup: none
//
// id: check_baselined_gap_no_rung
//   proves: gap_earns_no_rung
//   call: self::a recorded gap earns no rung
//   mutates: none
//   cleanup: none
//
// id: check_requires_cap
//   proves: requirement_caps_the_rung
//   call: self::a rung is capped by those required
//   mutates: none
//   cleanup: none
//
// id: check_mutation_rung
//   proves: mutation_rung_needs_fresh_verdict
//   call: self::the highest rung needs a fresh verdict on top of a PASS
//   mutates: none
//   cleanup: none
//
// id: check_batches_of_edits
//   proves: edits_share_a_batch_only_when_apart
//   call: self::edits share a batch only if no check of one reads a file of the other
//   mutates: none
//   cleanup: none
//
// id: check_unheard_neighbour
//   proves: running_less_clears_no_falsifier
//   call: self::a neighbour that did not run leaves a falsifier blunt
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { contractStatuses, projectStanding } from "../../../src/evidence/rungs.js";
import { endingOf } from "../../../src/mutation/failure.js";
import { contractVerdict } from "../../../src/mutation/verdict.js";
import { withBluntness } from "../../../src/mutation/verifying/bluntness.js";
import { judge } from "../../../src/mutation/verifying/judge.js";
import { Neighbourhood } from "../../../src/mutation/verifying/neighbours.js";
import { dealIntoBatches } from "../../../src/mutation/verifying/trial.js";
import { contracts } from "../../support/blocks.js";
import { falsified, falsifierGapsIn, falsifiers } from "../../support/falsifiers.js";

const TEST = "assert.ok(total() !== null);\nassert.equal(total(), 8);\n";
const SOURCE = "if (cents > limit) throw new Refusal();\nreturn cents * 2;\n";
const text = (file: string) => (file.startsWith("tests/") ? TEST : SOURCE);
const code = {
  isTest: (file) => file.startsWith("tests/"),
  text,
};
const check = { id: "check_it", file: "tests/a.test.js", line: 1 };
const failedAt = (file: string, line: number) => ({
  status: "FAIL",
  assertion: { message: "differs", frames: [{ file, line }] },
});

function isVerified(...results) {
  const all = results.map((each) => ({ changes: [], check: "check_it", ...each }));
  return contractVerdict(
    { contract: { id: "a", file: "a.js" }, cleanRuns: [], checks: [], falsifiers: { results: all } },
    { mutation: {} },
  ).verified;
}

/** Each contract is [id, the state of its check, its fields]. */
function statusesOf(declared, gaps = [], verdict?) {
  return contractStatuses({
    contracts: declared.map(([id, , fields = {}]) => ({ id, file: `${id}.js`, fields })),
    checks: declared.map(([id, state]) => ({ id: `check_${id}`, state, fields: { proves: id } })),
    gaps,
    config: { mutation: {}, waivers: { mutants: {} } },
    mutationOf: () => verdict,
  });
}
const rungsIn = (statuses) => statuses.map(({ rung }) => rung);

t.test("a falsifier may not edit what judges it", async (t) => {
  const kindsFor = async (file: string, content = "limit = 1", find = "1") => {
    const files = { "msdmd.json": '{ "harness": ["rig"], "timeout": 1 }', "a.js": contracts("//", "a") };
    const gaps = await falsifierGapsIn({ [file]: content, ...files, ...falsifiers("a", [file, find, "2"]) });
    return gaps.map(({ kind }) => kind);
  };
  const refused = `a.test.js tests/helper.py tests/data/rates.json rig/start.js rig/seed.csv src/__snapshots__/a.js.snap
    playwright.config.ts ava.config.js bunfig.toml
    vitest.config.ts pytest.ini conftest.py msdmd.json msdmd.baseline ../other.js /etc/other.js node_modules/x/x.js`;
  for (const file of refused.split(/\s+/)) t.strictSame(await kindsFor(file), ["malformed-falsifier"], file);
  for (const file of ["src/b.js", "rates.json", "latest/limits.yaml"])
    t.strictSame(await kindsFor(file), [], file);
  const manifests = {
    "package.json": '{ "limit": 7, "jest": { "retries": 1 } }',
    "web/package.json": '{ "limit": 7, "ava": { "concurrency": 1 } }',
    "deno.jsonc": '{ "version": 7, /* slow */ "tasks": { "test": "deno test -j1" } }',
    "tsconfig.json": '{ "compilerOptions": { "target": "es7", "strict": 1, } }',
    "presets/base.json": '{ "compilerOptions": { "target": "es7", "noImplicitAny": 1 } }',
    "pyproject.toml": "[tool.pytest.ini_options]\ntimeout = 1\n[tool.shop]\nlimit = 7\n",
  };
  for (const [file, content] of Object.entries(manifests))
    t.strictSame(
      [await kindsFor(file, content), await kindsFor(file, content, "7")],
      [["malformed-falsifier"], []],
      file,
    );
});

t.test("a find that does not occur exactly once is stale", async (t) => {
  const source = `${contracts("//", "a")}const low = 100;\r\nconst high = 1000;\r\n`;
  const gapsFor = async (find: string) =>
    (await falsifierGapsIn({ "a.js": source, ...falsifiers("a", ["a.js", find, ""]) })).map(
      ({ kind, message }) => [kind, message],
    );
  t.strictSame(await gapsFor("100;\nconst"), []);
  t.strictSame(await gapsFor("= 100"), [
    ["stale-falsifier", "a has a falsifier that matches more than once in a.js (line 6, 7): `= 100`"],
  ]);
  t.match(await gapsFor("high = 999"), [
    ["stale-falsifier", /nearest text is at a\.js:7: `const high = 1000;`$/],
  ]);
});

t.test("every falsifier has to be caught", async (t) => {
  const caught = { status: "caught" };
  t.equal(isVerified(caught, caught), true);
  t.equal(isVerified(caught, { status: "missed" }), false);
  t.equal(isVerified(caught, { status: "inconclusive" }), false);
});

t.test("one falsifier has to be sharp", async (t) => {
  const blunt = { status: "caught", blunt: "it erases a result" };
  t.equal(isVerified(blunt, blunt), false);
  t.equal(isVerified(blunt, { status: "caught" }), true);
});

t.test("only the checks of unrelated contracts are neighbours", async (t) => {
  const declared = [
    ["own", "a.js", { requires: "far" }],
    ["far", "far.js", { requires: "base" }],
    ["base", "a.js"],
    ["dependent", "a.js", { requires: "own" }],
    ["sibling", "a.js", { requires: "base" }],
    ["sharing", "a.js"],
    ["named", "a.js"],
    ["old", "a.js", { deprecated: "yes" }],
    ["edited", "b.js"],
    ["elsewhere", "c.js"],
  ].map(([id, file, fields = {}]) => ({ id, file, fields }));
  const all = new Map(declared.map(({ id }) => [id, { id: `check_${id}`, target: {} }]));
  const checksOf = (id: string) => (id === "sharing" ? [all.get("own"), all.get(id)] : [all.get(id)]);
  const { unrelated } = new Neighbourhood(declared, checksOf).of(declared[0], { also: ["named"] }, ["b.js"]);
  t.strictSame(
    unrelated.map((each) => each.check.id),
    ["check_sibling", "check_edited"],
  );
});

t.test("only a failed assertion in test code is a catch", async (t) => {
  const fateOf = async (outcome, isBuildFailure = false) => {
    const verdict = await judge(
      { outcome, isBuildFailure },
      check,
      falsified("a.js", SOURCE, "* 2", "* 3"),
      code,
    );
    return verdict.cause ?? verdict.status;
  };
  const error = (reason: string) => ({ status: "ERROR", reason, message: "it went wrong" });
  t.equal(await fateOf(failedAt("tests/a.test.js", 2)), "caught");
  t.equal(await fateOf({ status: "PASS" }), "missed");
  t.equal(await fateOf(failedAt("a.js", 1)), "own-assert");
  const thrownAt = (file: string, origin = {}) => ({
    ...error("exception"),
    thrown: { name: "ElementError", ...origin },
    frames: [{ file, line: 1 }],
  });
  t.equal(await fateOf(thrownAt("tests/a.test.js", { isFromLibrary: true })), "caught");
  t.equal(await fateOf(thrownAt("tests/a.test.js", { slip: "TypeError" })), "crash");
  t.equal(await fateOf(thrownAt("tests/a.test.js", { slipBehind: "TypeError" })), "crash");
  t.equal(await fateOf(thrownAt("a.js")), "crash");
  t.equal(await fateOf(error("exception")), "crash");
  t.equal(await fateOf(error("timeout")), "timeout");
  t.equal(await fateOf(error("load"), true), "does-not-compile");
});

t.test("raises counts one class, from a statement that was there", async (t) => {
  const statusOf = async (
    find: string,
    replace: string,
    raises: string,
    name: string,
    line: number,
    origin = {},
  ) => {
    const outcome = {
      status: "ERROR",
      reason: "exception",
      message: name,
      thrown: { name, ...origin },
      frames: [{ file: "a.js", line }],
    };
    return (await judge({ outcome }, check, falsified("a.js", SOURCE, find, replace, raises), code)).status;
  };
  t.equal(await statusOf(">", "<=", "Refusal", "Refusal", 1), "caught");
  t.equal(await statusOf(">", "<=", "Error", "Refusal", 1), "inconclusive");
  t.equal(await statusOf(">", "<=", "Invalid", "Invalid", 2, { isFromLibrary: true }), "inconclusive");
  t.equal(await statusOf("return cents * 2", "throw new Refusal()", "Refusal", "Refusal", 2), "inconclusive");
  t.equal(await statusOf("new Refusal", "new Other", "Other", "Other", 1), "inconclusive");
  t.equal(
    await statusOf("> limit", "> 0", "TypeError", "TypeError", 2, { slip: "TypeError" }),
    "inconclusive",
  );
});

t.test("the product's own assert kills no mutant", async (t) => {
  t.equal(endingOf(failedAt("a.js", 1), code).kind, "own-assert");
  t.equal(endingOf(failedAt("tests/a.test.js", 2), code).kind, "noticed");
});

t.test("killed mutants verify nothing", async (t) => {
  const search = { findings: [{ status: "killed", candidate: {} }], modules: [], leftOut: [] };
  const work = { contract: { id: "a", file: "a.js" }, cleanRuns: [], checks: [], search };
  t.match(contractVerdict(work, { mutation: {} }), { verified: false, score: 100 });
});

t.test("edits share a batch only if no check of one reads a file of the other", async (t) => {
  const trial = (file: string, ...read: string[]) => ({
    edits: [{ file }],
    checks: [{ check: {}, mayRead: (each: string) => read.includes(each) }],
    neighbours: [],
  });
  const dealt = (...trials) =>
    dealIntoBatches(trials).map((batch) => batch.map(({ edits }) => edits[0].file).join(""));
  t.strictSame(dealt(trial("a"), trial("b"), trial("a"), trial("c")), ["abc", "a"]);
  t.strictSame(dealt(trial("a", "b"), trial("b")), ["a", "b"]);
  t.strictSame(dealt(trial("a"), trial("b", "a")), ["a", "b"]);
});

t.test("a neighbour that did not run leaves a falsifier blunt", async (t) => {
  const isBlunt = (outcome, inControl = outcome, skipped = {}) => {
    const attempt = {
      trial: { neighbours: [{ check, contracts: ["other"] }] },
      verdict: { status: "caught" },
      first: new Map([[check, { outcome }]]),
      control: { runs: new Map([[check, { outcome: inControl }]]) },
    };
    return "blunt" in withBluntness(attempt, { config: { waivers: { skipped } }, notes: new Set() }).verdict;
  };
  const [passed, failed] = [{ status: "PASS" }, { status: "FAIL" }];
  const skip = { status: "SKIP", reason: "skipped" };
  for (const outcome of [skip, { ...skip, reason: "denied" }, { status: "ERROR", reason: "requires" }])
    t.equal(isBlunt(outcome), true, outcome.reason);
  t.strictSame([isBlunt(passed), isBlunt(failed, passed), isBlunt(failed)], [false, true, false]);
  t.equal(isBlunt(skip, skip, { check_it: "no such device" }), false);
});

t.test("a recorded gap earns no rung", async (t) => {
  const gaps = [{ kind: "missing-field", id: "a", file: "a.js", message: "a has no then", baselined: true }];
  const statuses = statusesOf(
    [
      ["a", "passed"],
      ["b", "passed"],
    ],
    gaps,
  );
  t.strictSame(rungsIn(statuses), ["implemented-prototype", "test-backed"]);
  t.equal(projectStanding(statuses.slice(1), gaps).rung, "implemented-prototype");
});

t.test("a rung is capped by those required", async (t) => {
  const chain = [
    ["c", "failed"],
    ["b", "passed", { requires: "c" }],
    ["a", "passed", { requires: "b" }],
    ["d", "passed"],
  ];
  t.strictSame(rungsIn(statusesOf(chain)), [...Array(3).fill("implemented-prototype"), "test-backed"]);
});

t.test("the highest rung needs a fresh verdict on top of a PASS", async (t) => {
  const verdict = { verified: true, falsifiers: [{}], waivers: [] };
  const rungOf = (state: string, more = {}) =>
    statusesOf([["a", state]], [], { ...verdict, ...more })[0].rung;
  t.equal(rungOf("passed"), "mutation-verified");
  t.equal(rungOf("passed", { stale: "a.js changed" }), "test-backed");
  t.equal(rungOf("failed"), "implemented-prototype");
});
