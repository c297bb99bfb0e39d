import { existsSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import t from "tap";
import { mutationProgress } from "../../src/commands/mutate/progress.js";
import { checks, contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import { committed, doubling, javascriptPair, killersIn, MUTATE, tripling } from "../support/mutation.js";
import { Project } from "../support/project.js";

const CLAMP = "exports.clamp = (n) => {\n  return n < 0 ? 0 : n;\n};\nexports.unused = () => 1;";
const clamping = () =>
  new Project({
    ...javascriptPair("clamp", CLAMP, "assert.equal(subject.clamp(-5), 0);"),
    ...falsifiers("clamp", ["src/clamp.js", "? 0", "? -1"]),
  });
const idsIn = (report) => report.contracts.map(({ id }) => id);

t.test("the text shows the catch, and what no check notices", async (t) => {
  const { status, stdout } = clamping().msdmd(MUTATE);
  t.equal(status, 0);
  t.equal(
    stdout.replace(/\b[\da-f]{12}\b/g, "ID").replace(/in [\d.]+ s/, "in TIME"),
    `UNPROTECTED  src/clamp.js  3 mutants that no check noticed, 2 that none reached
     src/clamp.js:7  condition ID
       - return n < 0 ? 0 : n;
       + return true ? 0 : n;
     src/clamp.js:7  boundary ID
       - return n < 0 ? 0 : n;
       + return n <= 0 ? 0 : n;
     src/clamp.js:7  literal ID
       - return n < 0 ? 0 : n;
       + return n < 1 ? 0 : n;
     not reached, in lines 9

VERIFIED  clamp  5 killed, 3 survived, 2 unreached; score 62.5%
     caught  broken  msdmd.falsifiers/clamp.yaml:2
       src/clamp.js:7
       - return n < 0 ? 0 : n;
       + return n < 0 ? -1 : n;
       by check_clamp at tests/clamp.test.js:11  assert.equal(subject.clamp(-5), 0);
         Expected values to be strictly equal:
         -1 !== 0

1 falsifier: 1 caught, 0 missed, 0 inconclusive; 4 runs of their checks, 0 of neighbouring checks
10 mutants: 5 killed, 3 survived, 2 unreached; 8 trials run
1 of 1 contract mutation-verified in TIME
`,
  );
});

t.test("--quick generates no mutant; minScore demands more, and waivers count", async (t) => {
  const project = clamping();
  const quick = project.json([...MUTATE, "--quick", "--jobs", "1"]);
  t.match(quick, {
    trials: { run: 0 },
    contracts: [{ verified: true, complete: false, score: undefined }],
  });
  t.strictSame(quick.modules, []);
  const [full] = project.json(MUTATE).contracts;

  const mutation = { minScore: 70 };
  project.write({ "msdmd.json": JSON.stringify({ mutation }) });
  t.match(project.json([...MUTATE, "--quick"]), {
    status: 1,
    contracts: [{ verified: false, score: 62.5, whyNot: /minScore/ }],
  });
  const { id } = full.survivors.find(({ operator }) => operator === "boundary");
  const mutants = { [id]: "zero is zero either way", "000000000000": "gone" };
  project.write({ "msdmd.json": JSON.stringify({ mutation, waivers: { mutants } }) });
  const waived = project.json(MUTATE);
  t.match(waived.contracts, [
    { verified: true, score: 71.4, waived: 1, waivers: [{ mutant: id, reason: mutants[id] }] },
  ]);
  t.strictSame(waived.notes, [
    '"waivers.mutants" names 000000000000, which is no mutant of today\'s code; remove it',
  ]);
  t.equal(project.json(["status"]).rung, "mutation-verified");
});

t.test("a facade is followed, and a module whose behaviour the check ignores is not", async (t) => {
  const facade = 'const inner = require("./inner.js");\nexports.VERSION = 1;\nexports.double = inner.double;';
  const elsewhere = 'subject.half(4);\nassert.equal(require("../src/inner.js").double(4), 8);';
  const project = new Project({
    "src/inner.js": "exports.double = (n) => n * 2;",
    ...javascriptPair("facade", facade, "assert.equal(subject.double(4), 8);"),
    ...javascriptPair(
      "imported",
      `${facade}\nexports.half = (n) => n / 2;`,
      "assert.equal(subject.double(4), 8);",
    ),
    ...javascriptPair("ignored", "exports.half = (n) => n / 2;", elsewhere),
  });
  const report = project.json(MUTATE);
  t.strictSame(killersIn(report), ["facade"]);
  t.strictSame(
    report.contracts.map(({ files }) => files),
    [["src/facade.js", "src/inner.js"], ["src/ignored.js"], ["src/imported.js"]],
  );
  project.write({ "src/inner.js": "exports.double = (n) => n + n;" });
  t.equal(project.json(["status"]).contracts[0].rung, "implemented-prototype");
});

t.test("where no mutant can be tried, it says why", async (t) => {
  const project = new Project({
    ...javascriptPair(
      "failing",
      "exports.double = (n) => n * 2;",
      "assert.equal(subject.double(4), process.env.API_TOKEN);",
    ),
    ...javascriptPair("empty", "exports.nothing = null;", "assert.equal(subject.nothing, null);"),
    "src/orphan.js": contracts("//", "orphan", { id: "old", deprecated: "yes" }),
    "src/shell.sh": contracts("#", "shell"),
    "tests/inline.test.js": `${contracts("//", "promise")}${checks("//", { id: "checkIt", proves: "promise, shell" })}function checkIt() {}`,
  });
  const report = project.json(MUTATE, { env: { API_TOKEN: "hunter2hunter2" } });
  t.match(Object.fromEntries(report.contracts.map(({ id, whyNot }) => [id, whyNot])), {
    empty: /^it has no falsifier/,
    failing: /^check_failing does not pass unmutated/,
    orphan: /^no check claims/,
  });
  t.match(report.notes, [/for shell: .*not \.sh files/, /for promise: .*is test code/]);
  t.strictSame([report.status, report.contracts.length, report.mutants], [1, 5, []]);
  t.notMatch(JSON.stringify(report), /hunter2/);
  for (const args of [["nonesuch"], ["old"], ["--shard", "3/2"], ["--since", "HEAD"], ["--export", "src"]])
    t.match(
      project.msdmd(["mutate", ...args]),
      { status: 2, stderr: /^msdmd: (?!internal)[^\n]+\n$/ },
      args.join(" "),
    );
});

t.test("selection, --since and --shard", async (t) => {
  const project = committed(doubling("one", "two", "three").write(tripling("one", "two", "three")));
  const quick = (...args: string[]) => project.json([...MUTATE, "--quick", ...args]);
  t.match(quick("--since", "HEAD"), { status: 0, mutants: { length: 0 }, notes: [/changed since HEAD/] });
  t.match(project.msdmd(["mutate", "--since", "nowhere"]).stderr, /--since: git knows no commit/);
  for (const file of ["src/one.js", "tests/two.test.js"])
    project.write({ [file]: `${readFileSync(project.path(file))}\n` });
  t.strictSame(
    idsIn(quick("--since", "HEAD")),
    ["one", "three", "two"],
    "nothing says what three depends on",
  );
  t.strictSame(idsIn(quick("--since", "HEAD")), ["one", "two"]);
  t.strictSame(idsIn(quick("three", "src/one.js")), ["one", "three"]);

  rmSync(project.path(".msdmd"), { recursive: true });
  t.strictSame(idsIn(quick("--shard", "1/2")), ["one", "two"]);
  t.equal(project.json(["status"]).rung, "implemented-prototype");
  t.strictSame(idsIn(quick("--shard", "2/2")), ["three"]);
  t.match(quick("--shard", "4/4"), { status: 0, contracts: { length: 0 } });
  t.equal(project.json(["status"]).rung, "mutation-verified");
});

t.test("Ctrl-C keeps the finished contracts and trials", async (t) => {
  const outside = new Project({ hold: "" });
  const [hold, held] = ["hold", "held"].map((name) => JSON.stringify(outside.path(name)));
  const body = `const fs = require("node:fs");
    if (subject.double(4) === 12 && fs.existsSync(${hold})) {
      fs.writeFileSync(${held}, "");
      await new Promise(() => setInterval(() => {}, 1000));
    }
    assert.equal(subject.double(4), 8);`;
  const project = doubling("early")
    .write(tripling("early"))
    .write(javascriptPair("late", "exports.double = (n) => n * 2;", body));
  const args = ["mutate", "--timeout-scale", "100", "--jobs", "1", "--format", "json"];
  const { child, finished } = project.start(args);
  while (!existsSync(outside.path("held")) && child.exitCode === null) await sleep(20);
  child.kill("SIGINT");
  const { status, stdout } = await finished;
  const report = JSON.parse(stdout);
  t.strictSame([status, report.ok, report.interrupted, idsIn(report)], [130, false, true, ["early"]]);
  t.strictSame(
    project.json(["status"]).contracts.map(({ rung }) => rung),
    ["mutation-verified", "implemented-prototype"],
  );
  rmSync(outside.path("hold"));
  t.strictSame(JSON.parse(project.msdmd(args).stdout).trials, { run: 1, reused: 5 });
});

t.test("--export fits mutation-testing-report-schema, and its locations are the mutated text", async (t) => {
  const project = clamping();
  project.msdmd([...MUTATE, "--export", "out/mutation.json"]);
  const exported = JSON.parse(readFileSync(project.path("out/mutation.json"), "utf8"));
  const schema = createRequire(import.meta.url)(
    "mutation-testing-report-schema/mutation-testing-report-schema.json",
  );
  const ajv = addFormats(new Ajv({ strict: false }));
  t.ok(ajv.validate(schema, exported), ajv.errorsText());
  const { source, mutants } = exported.files["src/clamp.js"];
  const textAt = ({ start, end }) =>
    source.split("\n")[start.line - 1].slice(start.column - 1, end.column - 1);
  t.strictSame(
    mutants
      .slice(2)
      .map(({ location, replacement, status }) => `${textAt(location)} → ${replacement}: ${status}`),
    [
      "n < 0 → true: Survived",
      "n < 0 → false: Killed",
      "< → >=: Killed",
      "< → <=: Survived",
      "0 → 1: Survived",
      "0 → 1: Killed",
      "1 → undefined: NoCoverage",
      "1 → 2: NoCoverage",
    ],
  );
  t.equal(project.json(["status"]).rung, "mutation-verified");
});

t.test("progress gives an estimate", async (t) => {
  const progress = {
    contracts: 4,
    surveyed: 4,
    finished: 1,
    verified: 1,
    tried: 20,
    planned: 90,
    remainingMs: 200_000,
  };
  t.equal(mutationProgress(progress), "[1/4] 1 verified, mutant 20 of 90, about 3 min left");
});
