import { spawnSync } from "node:child_process";
import t from "tap";
import { committed, named, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { outcomesOf, resultFor } from "../support/cases.js";
import { Project } from "../support/project.js";
import { ENCODED, encoded, LOADABLE } from "../support/saved.js";

/** A test file with a check that passes and one that fails, so that neither verdict can come by default. */
const TESTS = {
  ts: (id: string, from = "") =>
    checks("//", { id: `${id}_yes`, call: "self::l'été passe" }, { id: `${id}_no`, call: "self::échoue" }) +
    `import assert from "node:assert";\nimport test from "node:test";\n` +
    (from ? `import { word } from "${from}";\n` : `const word: string = "été";\n`) +
    `test("l'été passe", () => { console.log(word); assert.equal(word, "\\u00e9t\\u00e9"); });\n` +
    `function échoue() { assert.fail("raté: " + word); } // no line end follows in one form\n`,
  py: (id: string, from = "") =>
    checks("#", { id: `${id}_yes`, call: "self::test_été" }, { id: `${id}_no`, call: "self::test_échoue" }) +
    (from ? `from ${from} import word\n` : `word = "été"\n`) +
    `def test_été():\n    assert word == "\\u00e9t\\u00e9"\n` +
    `def test_échoue():\n    assert False, "raté: " + word\n`,
};
const PROMISE = { "src/promise.js": contracts("//", "promise") };
const verdicts = (ids: string[]) =>
  Object.fromEntries(
    ids.flatMap((id) => [
      [`${id}_yes`, "PASS"],
      [`${id}_no`, "FAIL assertion"],
    ]),
  );
const failures = (report: { results: { outcome: string; message: string }[] }) =>
  report.results
    .filter(({ outcome }) => outcome === "FAIL")
    .map(({ message }) => /raté: été/.exec(message)?.[0] ?? message);

t.test("line ends and byte-order marks change no verdict", async (t) => {
  const project = new Project(PROMISE);
  const ids = Object.entries(TESTS).flatMap(([extension, text]) =>
    (["cr", "bom_crlf", "mixed_line_ends", "no_final_newline"] as const).map((name) => {
      const id = `${extension}_${name}`;
      project.write({ [`tests/${id}_test.${extension}`]: LOADABLE[name]!(text(id)) });
      return id;
    }),
  );
  project.write({ "tests/test_coded.py": encoded(`# coding: cp1252\n${TESTS.py("coded")}`, "cp1252") });
  const report = project.json(["run"]);
  t.strictSame([named(report.gaps), outcomesOf(report)], [[], verdicts([...ids, "coded"])]);
  t.strictSame(new Set(failures(report)), new Set(["raté: été"]));
});

t.test("a test that its runtime would misread is an ERROR that names the encoding", async (t) => {
  const project = new Project(PROMISE);
  for (const [extension, text] of Object.entries(TESTS)) {
    for (const name of ["utf16le", "windows_1252"])
      project.write({ [`tests/${name}_test.${extension}`]: ENCODED[name]!(text(`${extension}_${name}`)) });
  }
  const { results, gaps, notes } = project.json(["run"]);
  t.strictSame([named(gaps), results.map(({ outcome }) => outcome)], [[], Array(8).fill("ERROR")]);
  t.strictSame(notes, [
    "tests/utf16le_test.py is saved as UTF-16, which its runtime cannot read: save it as UTF-8",
    "tests/utf16le_test.ts is saved as UTF-16, which its runtime cannot read: save it as UTF-8",
    "tests/windows_1252_test.ts is saved in a legacy encoding, which its runtime cannot read: save it as UTF-8",
  ]);
  t.match(resultFor({ results }, "py_windows_1252_yes").message, /utf-8/i, "Python says so itself");
});

t.test("paths with spaces, accents and signs, in any locale, change no verdict", async (t) => {
  const root = "Mes projets (copie 2)/l'été #1 100% 合計";
  const folder = "tests/e\u0301te\u0301 {a} & b?";
  const project = committed(
    repository({
      [`${root}/msdmd.json`]: "{}",
      [`${root}/src/règle une.ts`]: `${contracts("//", "promise")}export const word = "été";\n`,
      [`${root}/src/rules.py`]: 'word = "été"\n',
      [`${root}/${folder}/É 1.test.ts`]: TESTS.ts("ts", "../../src/règle une.js"),
      [`${root}/${folder}/test_É 1.py`]: TESTS.py("py", "rules"),
    }),
  );
  // Where the system has the sources of locales, the legacy ones are real for git and Python too.
  const locales = new Project();
  for (const [name, charset] of [
    ["tr_TR", "ISO-8859-9"],
    ["de_DE", "ISO-8859-1"],
  ])
    spawnSync("localedef", ["-i", name!, "-f", charset!, locales.path(`${name}.${charset}`)]);
  const cwd = project.path(`${root}/${folder}`);
  const audits = new Set<string>();
  for (const LC_ALL of ["C.UTF-8", "C", "tr_TR.ISO-8859-9", "de_DE.ISO-8859-1"]) {
    const env = {
      LC_ALL,
      LANGUAGE: LC_ALL,
      LOCPATH: locales.root,
      MSDMD_NO_CACHE: "1",
    };
    for (const flags of [[], ["--staged"]])
      audits.add(project.msdmd(["audit", "--verbose", ...flags], { cwd, env }).stdout);
    const report = project.json(["run"], { cwd, env });
    t.strictSame(
      [outcomesOf(report), failures(report)],
      [verdicts(["ts", "py"]), ["raté: été", "raté: été"]],
      LC_ALL,
    );
  }
  t.match([...audits], { length: 1, 0: /1 contract, 4 checks, 0 gaps: graph closed/ });
});
