import { readFileSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import { MUTATE, verifiedIn } from "../support/mutation.js";
import { Project } from "../support/project.js";

const EXPECT = ["expect(same(1, 2)).toBe(null);", "expect(same(1, 1)).toBeTruthy();"];
const CODE = "const same = (a, b) => (a === b ? [a] : null);";
const FRAMEWORKS = {
  tap: [
    'import assert from "node:assert"; import { test } from "tap";',
    "t.equal(same(1, 2), null);",
    "assert.ok(same(1, 1));",
  ],
  vitest: ['import { expect, test } from "vitest";', ...EXPECT],
  jest: ['const { expect, test } = require("@jest/globals");', ...EXPECT],
};

for (const [name, [head, strong, hollow]] of Object.entries(FRAMEWORKS)) {
  t.test(`twins under ${name}`, async (t) => {
    const isModule = name !== "jest";
    const parameter = name === "tap" ? "t" : "";
    const declared = ["strong", "hollow"].map((id) => ({
      id: `check_${id}`,
      proves: id,
      call: `self::${id}`,
    }));
    const project = new Project({
      "package.json": JSON.stringify({
        type: isModule ? "module" : "commonjs",
        devDependencies: { [name]: "*" },
      }),
      "src/same.js": `${contracts("//", "strong", "hollow")}${CODE}\n${isModule ? "export { same };" : "exports.same = same;"}`,
      "tests/same.test.js": `${checks("//", ...declared)}${head}
${isModule ? 'import { same } from "../src/same.js";' : 'const { same } = require("../src/same.js");'}
test("strong", async (${parameter}) => {\n${strong}\n});
test("hollow", async (${parameter}) => {\n${hollow}\n});`,
      ...falsifiers("strong", ["src/same.js", ": null", ": [b]"]),
      ...falsifiers("hollow", ["src/same.js", "a === b", "a > b"]),
    }).install(name);
    const report = project.json([...MUTATE, "--quick"]);
    t.strictSame(
      verifiedIn(report),
      ["strong"],
      JSON.stringify(report.contracts.map(({ whyNot }) => whyNot)),
    );
    t.match(report.contracts[1].falsifiers, [{ status: "caught", blunt: /erases a result/ }]);
  });
}

t.test("a pretense model's counterexample is an assertion, and its system's exception is not", async (t) => {
  const project = new Project({
    "package.json": '{ "type": "module" }',
    "src/double.js": `${contracts("//", "promise")}export const system = { double: (n) => { if (!n) throw new Error(); return n + n; } };`,
    "tests/double.test.js": `${checks("//", "checkModel")}import { int, model, witness } from "msdmd/pretense";
import { system } from "../src/double.js";
const doubler = model({ name: "doubler" })
  .state(() => ({}))
  .on("double", { args: [int({ min: 1, max: 9 })], returns: (s, [n]) => 2 * n });
export const checkModel = witness(doubler, () => system);`,
  }).install("msdmd");
  const report = project.json(MUTATE);
  t.strictSame(
    report.mutants.map(({ operator, status }) => `${operator} ${status}`),
    [
      "emptied-body killed",
      "condition crashed",
      "condition survived",
      "boolean crashed",
      "removed-throw unreached",
      "return-value killed",
      "arithmetic killed",
    ],
  );
});

t.test(
  "under node:test one process tries many mutants, and tells the killed from the survivors",
  async (t) => {
    const log = new Project({}).path("pids");
    const project = new Project({
      "src/fee.js": `${contracts("//", "promise")}exports.fee = (n) => (n > 9 ? n * 2 + 1 : n - 3);`,
      "tests/fee.test.js": `${checks("//", "charges")}const { fee } = require("../src/fee.js");
require("node:test").test("charges", () => {
  require("node:fs").appendFileSync(${JSON.stringify(log)}, process.pid + " ");
  require("node:assert").deepEqual([fee(20), fee(5)], [41, 2]);
});`,
    });
    const [{ killed, survived }] = project.json(MUTATE).contracts;
    const pids = readFileSync(log, "utf8").trim().split(" ");
    t.ok(killed > 5 && survived > 0, `${killed} killed, ${survived} survived`);
    t.ok(new Set(pids).size < killed, `${pids.length} runs in ${new Set(pids).size} processes`);
  },
);
