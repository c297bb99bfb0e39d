// status, explain and diff as a user meets them, and receipts under strain.
import { chmodSync, cpSync, renameSync } from "node:fs";
import t from "tap";
import { noFalsifierAdvice } from "../../src/model/falsifier-advice.js";
import manifest from "../../package.json" with { type: "json" };
import { committed, read, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import {
  failing,
  HERE,
  GATED,
  pair,
  pairs,
  receiptFile,
  receiptOf,
  reseal,
  startGated,
  states,
  storedFiles,
} from "../support/evidence.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const RECORDED = `recorded with msdmd ${manifest.version}, node ${process.versions.node}`;

t.test("a receipt says what ran, where and after what, and hides from git", async (t) => {
  const waivers = { skipped: { check_other: "needs a printer" } };
  const project = committed(
    repository({ ...pair("a"), ...pair("b"), "msdmd.json": JSON.stringify({ waivers }) }),
  );
  const first = project.json(["run"]);
  const firstText = read(project, receiptFile(first.receipt));
  const second = project.json(["run", "--seed", "7"], failing("b"));
  const receipt = receiptOf(project, second.receipt);
  t.has(receipt, {
    kind: "run",
    previous: first.receipt,
    commit: project.git("rev-parse", "HEAD").trim(),
    versions: { node: process.versions.node },
    isolation: "session",
    seed: 7,
    waivers,
    totals: { PASS: 1, FAIL: 1, ERROR: 0, SKIP: 0 },
    results: [
      { id: "check_a", exit: { code: 0, signal: null } },
      { id: "check_b", message: "told to fail" },
    ],
  });
  t.notMatch(JSON.stringify(receipt.inputs), project.root);
  t.equal(read(project, receiptFile(first.receipt)), firstText);
  t.equal(project.git("status", "--porcelain"), "");
  const outputs = {
    receipt,
    run: second,
    status: project.json(["status"]),
    explain: project.json(["explain", "b"]),
    diff: project.json(["diff"]),
  };
  for (const [name, output] of Object.entries(outputs)) t.strictSame(schemaErrors(name, output), [], name);

  reseal(project, second.receipt, (stored) => (stored.totals = { PASS: 9, FAIL: 0, ERROR: 0, SKIP: 0 }));
  t.strictSame(project.json(["status"]).receipts[1].totals, receipt.totals, "totals are recomputed");
});

t.test("a receipt still counts when it is renamed, copied twice or saved another way", async (t) => {
  const project = pairs("a");
  const { receipt } = project.json(["run"]);
  const indented = JSON.stringify(receiptOf(project, receipt), null, 2).replaceAll("\n", "\r\n");
  project.write({
    [receiptFile(receipt)]: Buffer.from(`\uFEFF${indented}`, "utf16le"),
    ".msdmd/receipts/._junk.json": "x",
  });
  cpSync(project.path(receiptFile(receipt)), project.path(receiptFile("copy")));
  renameSync(project.path(receiptFile(receipt)), project.path(receiptFile("shard one")));
  const report = project.json(["status"]);
  t.strictSame(
    [report.rung, report.receipts.map(({ id }) => id), report.unusableReceipts],
    ["test-backed", [receipt], []],
  );
});

t.test("runs side by side lose nothing, and a kill leaves no trace", async (t) => {
  const project = new Project({ ...pair("a", GATED), ...pair("b", GATED) });
  const [passing, failed, other, killed] = await Promise.all([
    startGated(project, ["run", "a"]),
    startGated(project, ["run", "a"], { FAIL: "a" }),
    startGated(project, ["run", "b"]),
    startGated(project, ["run", "b"], { FAIL: "b" }),
  ]);
  killed.child.kill("SIGKILL");
  await Promise.all([killed.report, failed.release(), other.release()]);
  await passing.release();
  t.equal(storedFiles(project).length, 3);
  project.write({ [`${receiptFile("20300101T000000000Z-00000000")}.draft`]: '{"schemaVersion":1,"id' });
  t.strictSame(
    states(project),
    { check_a: "failed", check_b: "passed" },
    "the pass ended last, but had not seen the failure",
  );
});

t.test("where nothing can be written, a run gives its verdict and says so", async (t) => {
  const project = pairs("a");
  // Permissions do not stop root.
  if (process.getuid?.() === 0) project.write({ ".msdmd": "" });
  else chmodSync(project.root, 0o555);
  const { status, notes, receipt } = project.json(["run"]);
  const after = states(project);
  chmodSync(project.root, 0o755);
  t.strictSame([status, receipt, notes.length, after], [0, undefined, 1, { check_a: "not-run" }]);
  t.match(notes[0], /^no receipt was written to \.msdmd\/receipts \(.+\): `msdmd status` will not know/);
});

t.test("runs that find nothing changed keep the history short", async (t) => {
  const project = pairs("a");
  const { receipt } = project.json(["run"]);
  for (let n = 0; n < 4; n++) project.msdmd(["run", "--changed"]);
  t.strictSame([storedFiles(project).length, storedFiles(project)[0]], [3, `${receipt}.json`]);
});

t.test("skips, hmmm, deprecation and cycles", async (t) => {
  const entries = {
    passes: "waived, unwaived, vague, ring_a, ring_b, heir",
    excused: "waived, only_skips",
    skips: "unwaived",
    retired: "old",
  };
  const project = new Project({
    "src/app.js": contracts(
      "//",
      "waived",
      "unwaived",
      "only_skips",
      { id: "vague", then: "hmmm" },
      { id: "ring_a", requires: "ring_b" },
      { id: "ring_b", requires: "ring_a" },
      { id: "heir", requires: "old" },
    ),
    "src/old.js": contracts("//", { id: "old", deprecated: "replaced" }),
    "tests/app.test.js": `${checks("//", ...Object.entries(entries).map(([id, proves]) => ({ id, proves })))}
const { test } = require("node:test");
test("passes", () => {});
test("excused", (t) => t.skip("no printer"));
test("skips", (t) => t.skip("later"));
test("retired", () => {});`,
    "msdmd.json": JSON.stringify({ waivers: { skipped: { excused: "needs a printer" } } }),
  });
  const { receipt } = project.json(["run"]);
  t.strictSame(project.msdmd(["status"]), {
    status: 0,
    stderr: "",
    stdout: `src/app.js  [implemented-prototype]
  waived  [test-backed]
       ${noFalsifierAdvice("waived")}
  unwaived  [implemented-prototype]
       skips was skipped, with no waiver: later
  only_skips  [implemented-prototype]
       none of its checks has a PASS: a skip proves nothing
  vague  [implemented-prototype]
       its "then" is hmmm: say what it promises
  ring_a  [implemented-prototype]
       gap at src/app.js:14: ring_a is in a cycle of requirements: ring_a, ring_b
       it requires ring_b, which is [implemented-prototype]
  ring_b  [implemented-prototype]
       it requires ring_a, which is [implemented-prototype]
  heir  [implemented-prototype]
       it requires old, which is deprecated

src/old.js  [implemented-prototype]
  old  deprecated

1 receipt; the latest is ${receipt} (run)
${RECORDED}
in ${HERE}: 1 passed, 1 waived, 1 skipped
checks: 1 passed, 1 skipped, 1 waived, 1 deprecated
contracts: 6 implemented-prototype, 1 test-backed, 1 deprecated
project  [implemented-prototype]
     gap at src/app.js:14: ring_a is in a cycle of requirements: ring_a, ring_b
     unwaived, only_skips, vague, ring_a, ring_b and 1 more are not [test-backed]
`,
  });
});

t.test("explain shows a contract or a check whole", async (t) => {
  const project = pairs("a");
  const { receipt } = project.json(["run"], failing("a"));
  project.write({ "src/a.js": `${read(project, "src/a.js")}\n` });
  const text = project
    .msdmd(["explain", "a"])
    .stdout.replace(/\d+ ms/, "N ms")
    .replace(/, of .*/, "");
  t.equal(
    text.slice(0, text.indexOf("     told to fail")),
    `contract a  [implemented-prototype]
     src/a.js:2
     given: a case
     then: a result
     blocked: check_a has a stale FAIL: src/a.js changed

check check_a  stale
     tests/a.test.js:2
     proves: a
     call: self::check_a
     mutates: none
     cleanup: none
     timeout: 100
     last result: FAIL (assertion) in N ms
     in ${HERE}: stale
     receipt ${receipt}
     ${RECORDED}
     stale: src/a.js changed
`,
  );
  t.has(project.json(["explain", "check_a"]), {
    kind: "check",
    contracts: [{ id: "a" }],
    checks: [{ id: "check_a" }],
  });
});

t.test("diff names what failed, was fixed, came, went and was reworded", async (t) => {
  const before = pairs("breaks", "mends", "stays", "goes", "unrun");
  const after = pairs("breaks", "mends", "comes", "unrun").write(pair("stays", "", { then: "less" }));
  const earlier = before.json(["run"], failing("mends,stays,unrun")).receipt;
  const later = after.json(["run", "breaks", "mends", "stays", "comes"], failing("breaks,stays")).receipt;
  t.strictSame(after.msdmd(["diff", before.path(receiptFile(earlier)), later.slice(-8)]), {
    status: 0,
    stderr: "",
    stdout: `from ${earlier} (run)
to   ${later} (run)

newly failing:
  check_breaks  PASS -> FAIL (assertion)
     told to fail

still failing:
  check_stays  FAIL (assertion) -> FAIL (assertion)
     told to fail

fixed:
  check_mends  FAIL (assertion) -> PASS

not run again:
  check_unrun  FAIL (assertion) -> no result

added:
  contract comes
  check check_comes

removed:
  contract goes
  check check_goes

reworded:
  stays  src/stays.js:2
     was  given: a case; then: a result
     now  given: a case; then: less

1 newly failing, 1 still failing, 1 fixed, 1 not run again, 2 added, 2 removed, 1 reworded
`,
  });
});

t.test("mistakes exit 2 with one message", async (t) => {
  const project = pairs("a").write({ "bad.json": "{" });
  const refusals: [string[], string][] = [
    [["status", "--require", "test-baked"], '"test-baked" is not a rung; did you mean test-backed?'],
    [["status", "--claims", "NOPE.md"], "--claims names NOPE.md, which does not exist"],
    [["status", "--claims", "src"], "--claims names src, which is a folder; name its files"],
    [
      ["status", "a"],
      'unexpected argument "a"; for one contract or check, use msdmd explain, and to require a rung of it, add --require RUNG',
    ],
    [["explain", "check_b"], 'no contract or check has the id "check_b"; did you mean check_a?'],
    [["diff"], 'there is no receipt "previous" in .msdmd/receipts; `msdmd run` writes one'],
    [
      ["diff", "bad.json"],
      `cannot use the receipt ${project.path("bad.json")}: it is cut short, or is not JSON`,
    ],
    [["run", "--shard", "3/2"], '--shard must be i/n with i from 1 to n, as in 2/4, not "3/2"'],
  ];
  for (const [args, message] of refusals)
    t.strictSame(project.msdmd(args), { status: 2, stdout: "", stderr: `msdmd: ${message}\n` });
});
