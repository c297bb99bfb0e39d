import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { withRunner } from "../support/runners.js";

const IMPORTS = {
  node: 'import { it } from "node:test";',
  vitest: 'import { it } from "vitest";',
  jest: "",
};

/** A helper that registers each test once for each dock, under a title of its own making. */
const docks = (runner: string) => `${IMPORTS[runner]}
const onEveryDock = (body) => {
  for (const dock of ["north", "south"]) body((title, run) => it(\`\${dock}: \${title.toUpperCase()}\`, () => run(dock)));
};
${runner === "jest" ? "module.exports = { onEveryDock };" : "export { onEveryDock };"}`;

const COMPUTED = { id: "computed", call: "self::`holds ${n}`" };

const tests = (
  runner: string,
) => `${checks("//", "loads", "sails", "twins", "never", COMPUTED)}${IMPORTS[runner]}
${runner === "jest" ? 'const { onEveryDock } = require("./docks.js"), assert = require("assert");' : 'import { onEveryDock } from "./docks.js"; import assert from "assert";'}
onEveryDock((it) => {
  it("loads", () => {});
  it("sails", (dock) => assert.equal(dock, "north"));
  it("twins", () => {});
  it("twins", () => assert.fail());
  if (!it) it("never", () => {});
  for (const n of [1, 2]) it(\`holds \${n}\`, () => assert.equal(n, 1));
  it("never mind", () => {});
});`;

for (const runner of Object.keys(IMPORTS))
  t.test(
    `under ${runner}, a check stands for each test that its call registers through a wrapper`,
    async (t) => {
      const project = new Project({
        "package.json": JSON.stringify({ type: runner === "jest" ? "commonjs" : "module" }),
        "msdmd.json": '{ "undeclared": "none" }',
        "a.js": contracts("//", "promise"),
        "tests/docks.js": docks(runner),
        "tests/a.test.js": tests(runner),
      });
      const { results } = (runner === "node" ? project : withRunner(project, runner)).json([
        "run",
        "--timeout-scale",
        "3",
      ]);
      t.strictSame(Object.fromEntries(results.map(({ id, outcome, reason }) => [id, reason || outcome])), {
        loads: "PASS",
        sails: "assertion",
        twins: "assertion",
        never: "not-run",
        computed: "assertion",
      });
    },
  );
