import { chmodSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { MUTATE, verifiedIn } from "../support/mutation.js";
import { Project } from "../support/project.js";

// Its mutants give no result, zero, an empty list, a crash, and other values; `fits` gives the other answer.
const JAVASCRIPT = `export function split(n, half) {
  if (half > n) throw new RangeError();
  return half < n ? { rest: n - half - half / 2, parts: half < n ? [half] : [] } : null;
}
export const fits = (n, room) => n < room;`;

const PYTHON = `def split(n, half):
    if half:
        return dict(rest=n + half + half, parts=[half] if half < n else [])
def is_within(n, room):
    return n < room
`;

function javascriptProject(head: string, bodies: Record<string, string>, test = "test") {
  const ids = Object.keys(bodies);
  const tests = ids.map((id) => `${test}("${id}", async (t) => {\n${bodies[id]}\n});\n`);
  const declared = ids.map((id) => ({ id: `check_${id}`, proves: id, call: `self::${id}` }));
  return new Project({
    "package.json": '{ "type": "module" }',
    "src/split.js": contracts("//", ...ids) + JAVASCRIPT,
    "tests/split.test.js": `${checks("//", ...declared)}${head}\nimport { split, fits } from "../src/split.js";\n${tests.join("")}`,
  });
}

function expectOnlyStrong(t, project: Project, options = {}) {
  const report = project.json([...MUTATE, "--quick"], options);
  const all = report.contracts.map(({ id }) => id);
  t.strictSame(
    verifiedIn(report),
    all.filter((id) => id.startsWith("strong")),
  );
  const unprovoked = report.contracts
    .filter(({ killed }) => killed === 0)
    .map(({ id, whyNot }) => [id, whyNot]);
  t.strictSame(unprovoked, [], "every hollow assertion did fire");
}

t.test("node:assert: every way of asking only that something came back", async (t) => {
  const head = `import assert from "node:assert/strict";\nimport test from "node:test";\nimport { expect } from "chai";\nfunction must(condition) {\nassert.ok(condition);\n}`;
  const project = javascriptProject(head, {
    truthy: "assert(split(6, 2)?.rest);",
    renamed: "const check = assert;\ncheck.ok(split(6, 2)?.rest);",
    not_null: "assert.ok(split(6, 2) != null);",
    through_a_variable: "const exists = split(6, 2) !== null;\nassert.equal(exists, true);",
    double_negation: "assert.ok(!!split(6, 2));",
    through_a_helper: "must(split(6, 2) !== null);",
    not_empty: "const result = split(6, 2);\nassert.ok(\nresult &&\nresult.parts.length > 0\n);",
    an_array: "assert.ok(Array.isArray(split(6, 2)?.parts));",
    no_throw: "assert.doesNotThrow(() => split(6, 2));",
    fail_in_catch: "try { split(6, 2); } catch {\nassert.fail();\n}",
    fail_under_if: "if (!split(6, 2))\nassert.fail();",
    chai_exists: "expect(split(6, 2)).to.exist;",
    chai_not_null: "expect(split(6, 2)).not.to.equal(null);",
    strong_value: "assert.ok(split(6, 2).rest === 3);",
    strong_predicate: "assert.ok(fits(1, 2));",
    strong_throws: "assert.throws(() => split(1, 2), RangeError);",
    strong_null: "assert.equal(split(2, 2), null);",
    strong_helper: "must(split(6, 2).rest === 3);",
    strong_subtest: 'await t.test("inner", () => assert.equal(split(6, 2).rest, 3));',
  });
  expectOnlyStrong(t, project.install("chai"));
});

t.test("Python: the same, with pytest and without", async (t) => {
  const bodies = {
    truthy: "assert split(6, 2), 'no result'",
    not_none: "self.assertIsNotNone(split(6, 2))",
    typed: "assert isinstance(split(6, 2), dict)",
    not_empty: "self.assertTrue(len(split(6, 2)['parts']) >= 1)",
    fail_under_if: "if split(6, 2) is None:\n            self.fail()",
    strong_value: "assert split(6, 2)['rest'] == 10",
    strong_predicate: "assert is_within(1, 2), 'it fits'",
  };
  const ids = Object.keys(bodies);
  const methods = ids.map((id) => `    def test_${id}(self):\n        ${bodies[id]}\n`);
  const project = new Project({
    "split.py": contracts("#", ...ids) + PYTHON,
    "tests/test_split.py": `${checks("#", ...ids.map((id) => ({ id: `test_${id}`, proves: id })))}import unittest
from split import split, is_within
class TestSplit(unittest.TestCase):\n${methods.join("")}`,
  });
  expectOnlyStrong(t, project, { env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" } });
  project.write({ "msdmd.json": '{ "python": "./bare" }', bare: '#!/bin/sh\nexec python3 -S "$@"\n' });
  chmodSync(project.path("bare"), 0o755);
  expectOnlyStrong(t, project);
});
