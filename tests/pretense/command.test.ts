import t from "tap";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";
import { outcomes, testFile, tillProject } from "./projects.js";

const SOUND = testFile("const sound = witness(till, () => new Till(), { runs: 3, steps: 20, seed: 9 });");

t.test("flags override a model's own sizes and seed", async (t) => {
  const project = tillProject({ "tests/till.test.js": SOUND });
  const sizeOf = (...flags: string[]) => {
    const { status, models } = project.json(["pretense", ...flags]);
    const { runs, steps, seed, transitions } = models[0].fuzzed;
    return [status, runs, steps, seed, transitions.add + transitions.total];
  };
  t.strictSame(sizeOf(), [0, 3, 60, 9, 60]);
  t.strictSame(sizeOf("--runs", "7", "--steps", "10", "--seed", "2"), [0, 7, 70, 2, 70]);
  project.write({ "tests/till.test.js": SOUND.replace("Till()", 'Till("loops")') });
  const { status, stderr } = project.msdmd(["pretense", "--timeout", "3"]);
  t.match([status, stderr], [1, /^WARN {2}sound is close to its deadline/]);
});

t.test("paths pick the models, and a wrong argument is exit 2", async (t) => {
  const project = tillProject({
    "msdmd.json": '{ "exclude": ["old"] }',
    "tests/till.test.js": `${SOUND}export const inline = [witness(till, () => new Till())];`,
    "old/kept.js": SOUND.replace("./till-model", "../tests/till-model").replace("sound", "kept"),
  });
  const { models, notes } = project.json(["pretense"]);
  t.strictSame(outcomes(models), ["sound PASS"]);
  t.strictSame(notes, ["tests/till.test.js:5 was not run: make this witness the value of a top-level const"]);
  t.strictSame(outcomes(project.json(["pretense", "."], { cwd: project.path("old") }).models), ["kept PASS"]);
  for (const args of [["missing"], [".."], ["--runs", "0"], ["--coverage", "101"]])
    t.match(project.msdmd(["pretense", ...args]), { status: 2, stdout: /^$/, stderr: /^msdmd: .*\n$/ });
});

t.test("the text has the trace, the counts, stale replays, and guidance on request", async (t) => {
  const project = tillProject({
    "tests/till.test.js": testFile('const capped = witness(till, () => new Till("caps"), { runs: 3 });'),
    ".msdmd/replays/till/utf16.json": Buffer.from(
      '\uFEFF{ "schemaVersion": 1, "seed": 1, "sequenceSeed": 1, "steps": [] }',
      "utf16le",
    ),
    ".msdmd/replays/till/old.json":
      '{ "schemaVersion": 1, "seed": 1, "sequenceSeed": 1, "steps": [{ "transition": "gone", "args": [] }] }',
  });
  const { status, stdout } = project.msdmd(["pretense", "--seed", "1", "--coverage", "1"]);
  t.equal(status, 1);
  t.match(
    stdout,
    /^FAIL {2}capped {2}tests\/till\.test\.js:4 [^]*1\. add\(10\)[^]*ran: add \d+, total \d+\n +states: \d+ distinct.*\n.*old\.json no longer fits/,
  );
  t.match(
    stdout,
    /coverage is measured only when every model passes\n1 model: 0 passed, 1 failed, 0 errors\n$/,
  );
  t.notMatch(stdout, /coding agents/);
  t.match(
    project.msdmd(["pretense", "--guidance"]).stdout,
    /Blame a file only by how it departs from the contract/,
  );
});

const GATE = `function open(n) {
  if (n === 77) {
    return "rare";
  }
  const never = () => "é";
  return n < 0 ? never() : "usual";
}
function unused() { throw new Error("never"); }
`;

const GATE_MODEL = `const gate = witness(
  model({ name: "gate" }).on("open", { args: [weighted([1, oneOf(1, 2)], [0, oneOf(77)])], returns: (_, [n]) => (n === 77 ? "rare" : "usual") }),
  () => ({ open }), { runs: 2 });`;

const NAMES = "{ model, oneOf, weighted, witness }";
const esm = (file: string) =>
  `import ${NAMES} from "msdmd/pretense";\nimport { open } from "../src/${file}";\n${GATE_MODEL}`;
const commonJs = `const ${NAMES} = require("msdmd/pretense");\nconst { open } = require("../src/gate.cjs");\n${GATE_MODEL}`;
const typed = `${GATE.replace("(n)", "(n: N): string").replaceAll("function", "export function")}type N = number;\ndeclare const ambient: N;`;

for (const [kind, files] of Object.entries({
  "an ES module": {
    "src/gate.mjs": GATE.replace("function", "export function"),
    "tests/gate.test.mjs": esm("gate.mjs"),
  },
  "an ES module from Windows": {
    "src/gate.mjs": `\uFEFF${GATE.replace("function", "export function").replaceAll("\n", "\r\n")}`,
    "tests/gate.test.mjs": esm("gate.mjs"),
  },
  "CommonJS from Windows": {
    "src/gate.cjs": `\uFEFF${GATE.replaceAll("\n", "\r\n")}"use strict";`
      .replace("function open(n) {", "exports.open = function (n) {")
      .replace("const never", "function never() { return 1; } //"),
    "tests/gate.test.cjs": commonJs,
  },
  "TypeScript as an ES module": { "src/gate.mts": typed, "tests/gate.test.mts": esm("gate.mjs") },
  "TypeScript as CommonJS, from Windows": {
    "src/gate.ts": `\uFEFF${typed.replaceAll("\n", "\r\n")}`,
    "tests/gate.test.ts": esm("gate.js"),
  },
})) {
  t.test(`coverage counts the statements of ${kind}`, async (t) => {
    const { status, ...report } = new Project(files).install("msdmd").json(["pretense", "--coverage", "50"]);
    t.strictSame([status, schemaErrors("pretense", report)], [0, []]);
    const file = Object.keys(files)[0];
    t.strictSame(report.coverage, {
      ok: true,
      required: 50,
      percent: 50,
      files: [{ file, statements: 6, covered: 3, missed: [3, 5, 8] }],
    });
  });
}

t.test("coverage takes in saved replays, and does not follow --seed", async (t) => {
  const branches = Array.from({ length: 40 }, (_, n) => `if (n === ${n})\nreturn "usual";\n`).join("");
  const project = new Project({
    "src/gate.mjs": `export function open(n) {\nif (n === 77)\nreturn "rare";\n${branches}}`,
    "tests/gate.test.mjs": esm("gate.mjs").replace("oneOf(1, 2)", "oneOf(...Array(40).keys())"),
  }).install("msdmd");
  const missed = (seed: string) =>
    project.json(["pretense", "--steps", "5", "--seed", seed, "--coverage", "1"]).coverage.files[0].missed;
  const before = missed("1");
  t.equal(before[0], 3);
  project.write({
    ".msdmd/replays/gate/rare.json":
      '{ "schemaVersion": 1, "seed": 1, "sequenceSeed": 1, "steps": [{ "transition": "open", "args": [77] }] }',
  });
  t.strictSame(missed("2"), before.slice(1));
});

t.test("a failure that only the coverage walk meets is reported", async (t) => {
  const body =
    'const unlucky = witness(till, () => new Till(process.env.NODE_V8_COVERAGE && "caps"), { runs: 3 });';
  const { status, models, coverage } = tillProject({ "tests/till.test.js": testFile(body) }).json([
    "pretense",
    "--coverage",
    "1",
  ]);
  t.strictSame([status, outcomes(models), coverage.percent], [1, ["unlucky FAIL"], null]);
});

t.test("a secret-looking variable's value is not shown", async (t) => {
  const body =
    "const leaks = witness(till, () => ({ add() {}, total: () => process.env.API_TOKEN }), { runs: 2 });";
  const { stdout } = tillProject({ "tests/till.test.js": testFile(body) }).msdmd(
    ["pretense", "--format", "json"],
    { env: { API_TOKEN: "hunter2" } },
  );
  t.match(stdout, "returns '[redacted API_TOKEN]'");
  t.notMatch(stdout, "hunter2");
});

t.test("a witness runs under vitest, where coverage is refused", async (t) => {
  const body =
    'import { test } from "vitest";\nconst sound = witness(till, () => new Till(), { runs: 2 });\ntest("till", sound);';
  const project = tillProject({ "tests/till.test.ts": testFile(body) }).install("vitest");
  const { status, models, notes } = project.json(["pretense", "--seed", "5", "--coverage", "1"]);
  t.strictSame([status, outcomes(models), models[0].fuzzed.seed], [1, ["sound PASS"], 5]);
  t.match(notes, [/^coverage cannot be measured under vitest or jest/]);
});
