import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { startGated } from "../support/evidence.js";
import {
  committed,
  doubling,
  fates,
  javascriptPair,
  MUTATE,
  killersIn,
  tripling,
} from "../support/mutation.js";
import { Project } from "../support/project.js";

const DOUBLE = "exports.double = (n) => n * 2;";
const STRONG = "assert.equal(subject.double(4), 8);";

function importing(specifier: string) {
  const files = javascriptPair("double", DOUBLE, STRONG);
  files["tests/double.test.js"] = files["tests/double.test.js"].replace("../src/double.js", specifier);
  return files;
}

t.test("checks that run a built copy are told so, and work with mutation.build", async (t) => {
  const project = new Project({ ...importing("../dist/double.js"), "dist/double.js": DOUBLE });
  t.match(project.json(MUTATE), { mutants: { length: 0 }, notes: [/forced to fail.*"mutation.build"/] });
  project.write({
    "msdmd.json": '{ "mutation": { "build": "! grep -q undefined src/* && cp src/* dist/" } }',
  });
  t.match(project.json(MUTATE).contracts, [{ killed: 2, invalid: 1 }]);
});

t.test("a workspace's link in node_modules leads into the copy", async (t) => {
  const project = new Project({
    ...importing("@shop/double"),
    "src/package.json": '{ "main": "double.js" }',
  });
  mkdirSync(project.path("node_modules/@shop"), { recursive: true });
  symlinkSync("../../src", project.path("node_modules/@shop/double"));
  t.strictSame(killersIn(project.json(MUTATE)), ["double"]);
});

t.test("a package in a repository finds its neighbours, and git finds its history", async (t) => {
  const body = `assert.equal(subject.double(require("../../four.json")), 8);
    require("node:child_process").execSync("git log && git tag from-a-check-$$");`;
  const files = Object.entries(javascriptPair("double", DOUBLE, body)).map(([file, text]) => [
    `app/${file}`,
    text,
  ]);
  const project = committed(new Project({ ...Object.fromEntries(files), "four.json": "4" }));
  t.strictSame(killersIn(project.json([...MUTATE, "--root", "app"])), ["double"]);
  t.equal(project.git("tag"), "");
});

t.test("neither an editable install nor a .pyc file stands in for the mutant", async (t) => {
  const project = new Project({
    "lib/double.py": `${contracts("#", "promise")}def double(n):\n    return n * 2\n`,
    "tests/test_double.py": `${checks("#", "test_double")}import subprocess, sys
def test_double():
    said = subprocess.run([sys.executable, "-c", "import double; print(double.double(4))"], capture_output=True)
    assert said.stdout.strip() == b"8"
`,
  });
  execFileSync("python3", ["-m", "venv", "--without-pip", project.path(".venv")]);
  const python = (...args: string[]) =>
    execFileSync(project.path(".venv/bin/python"), args, { encoding: "utf8" });
  const packages = python("-c", "import site; print(site.getsitepackages()[0])").trim();
  writeFileSync(`${packages}/double.pth`, project.path("lib"));
  python("-m", "compileall", "--invalidation-mode", "unchecked-hash", project.path("lib"));
  const report = project.json(MUTATE, { env: { VIRTUAL_ENV: undefined } });
  t.match(report.contracts, [{ killed: 4, survived: 0 }]);
});

t.test("what one mutant leaves behind, in files or in memory, is not charged to the next", async (t) => {
  const code = "exports.first = (n) => n + n;\nexports.second = (n) => n * n;";
  const leaving = (isSoiled: string, soil: string) => `const fs = require("node:fs");
    assert.equal(${isSoiled}, false);
    subject.second(4);
    if (subject.first(4) !== 8) ${soil};`;
  const project = new Project({
    ...javascriptPair("files", code, leaving('fs.existsSync("soil")', 'fs.writeFileSync("soil", "")')),
    ...javascriptPair("globals", code, leaving('"soil" in globalThis', "globalThis.soil = true")),
    ...javascriptPair("prototypes", code, leaving('"soil" in []', "Array.prototype.soil = true")),
  });
  const report = project.json([...MUTATE, "--jobs", "1"]);
  t.strictSame(
    report.contracts.map(({ killed, survived }) => [killed, survived]),
    [
      [0, 4],
      [0, 4],
      [0, 4],
    ],
  );
});

t.test("a check that compares the module's text earns nothing", async (t) => {
  const project = doubling("double");
  const text = JSON.stringify(contracts("//", "double") + DOUBLE);
  const body = `subject.double(4);\nassert.equal(require("node:fs").readFileSync("src/double.js", "utf8"), ${text});`;
  project.write(javascriptPair("double", DOUBLE, `require("node:child_process").execSync("true");\n${body}`));
  t.match(project.json(MUTATE), { totals: { killed: 0 }, notes: [/fail at any edit/] });
});

t.test("timeouts, at import too, and code that does not compile are kept apart", async (t) => {
  const project = new Project({
    ...javascriptPair(
      "loops",
      "exports.spin = (done) => { for (;;) if (done) return; };",
      "subject.spin(true);",
    ),
    ...javascriptPair("mixes", "exports.first = (a, b, c) => a ?? b ?? c;", "subject.first();"),
    "imports.py": `${contracts("#", "promise")}while not len:\n    pass\n`,
    "test_imports.py": `${checks("#", "test_it")}import imports\ndef test_it():\n    pass\n`,
  });
  const report = project.json(["mutate", "--timeout-scale", "1"]);
  t.strictSame(killersIn(report), []);
  t.strictSame(
    fates(report).filter((fate) => !fate.endsWith("survived")),
    [
      "while len: → timed-out",
      "exports.spin = (done) => { for (;;) if (false) return; }; → timed-out",
      "exports.spin = (done) => { for (;;) if (done) ; }; → timed-out",
      "exports.first = (a, b, c) => a && b ?? c; → invalid",
      "exports.first = (a, b, c) => a ?? b && c; → invalid",
    ],
  );
});

t.test("a verdict that an edit under way made void is not reported as verified", async (t) => {
  const body = `const fs = require("node:fs");
    fs.writeFileSync(process.env.GATE + "/started", "");
    while (!fs.existsSync(process.env.GATE + "/go"));
    ${STRONG}`;
  const project = new Project({ ...javascriptPair("double", DOUBLE, body), ...tripling("double") });
  const running = await startGated(project, ["mutate", "--quick"]);
  appendFileSync(project.path("src/double.js"), "\n");
  t.match(await running.release(), {
    status: 1,
    contracts: [{ verified: false, whyNot: /void, since src\/double.js changed/ }],
  });
});
