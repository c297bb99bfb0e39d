import { readFileSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { Project } from "../../support/project.js";
import { withRunner } from "../../support/runners.js";

const RUN = ["run", "--isolation", "check", "--timeout-scale", "3"];
const UNRELATED = {
  "src/promise.js": contracts("//", "promise"),
  "src/unrelated.js": "export const unrelated = 1;\n",
  "tests/unrelated.test.js": "throw new Error('another file was run');\n",
  "notes.txt": "",
};
const BLOCK = checks("//", { id: "priced", call: "self::prices" }, "spawns", "wrong");

/** The files that exist, among a check's recorded inputs; "everything" where all of them count. */
function inputsOf(project: Project, report: { receipt: string }, id: string) {
  const receipt = JSON.parse(readFileSync(project.path(`.msdmd/receipts/${report.receipt}.json`), "utf8"));
  const groups = resultFor(receipt, id).inputs.map((at: number) => receipt.inputs[at]);
  // Every tracked file that is no source module counts, whether or not it was seen.
  const seen = groups.filter((group: object) => !Object.keys(group)[0]?.startsWith("tracked:"));
  const entries = Object.entries<string>(Object.assign({}, ...seen));
  if (entries.some(([key]) => key === "everything:")) return "everything";
  const isFile = ([key, hash]: [string, string]) =>
    key.startsWith("file:") && !/^(absent|folder)$/.test(hash);
  return entries.flatMap((entry) => (isFile(entry) ? entry[0].slice("file:".length) : [])).sort();
}

t.test("vitest uses the project's configuration and mocks, and the receipt holds what it used", async (t) => {
  const used = {
    "vitest.config.mts": `import { rate } from "./config/rate.js";
      export default { define: { RATE: rate }, resolve: { alias: { "@": import.meta.dirname + "/src" } },
        test: { globals: true, setupFiles: ["./config/setup.ts"], globalSetup: ["./config/global.ts"],
          reporters: ["junit"], outputFile: "junit.xml", server: { deps: { external: [/native/] } } } };`,
    "config/rate.ts": "export const rate: number = 2;",
    "config/setup.ts": "globalThis.fee = 1;",
    "config/global.ts": 'export default ({ provide }) => provide("tip", 3);',
    "config/base.json": "{}",
    "tsconfig.json": '{ "extends": "./config/base.json" }',
    "src/price.ts": `import { tax } from "./tax"; import { unit } from "./native.mjs";
      export const price = (n: number): number => n * RATE * unit + tax();`,
    "src/native.mjs": 'export { unit } from "./native-unit.mjs";',
    "src/native-unit.mjs": "export const unit = 1;",
    "src/__mocks__/tax.ts": "export const tax = () => 100;",
    "tests/amount.txt": "5",
    "tests/__snapshots__/price.test.ts.snap":
      "// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[`cart > prices 1`] = `114`;\n\nexports[`obsolete 1`] = `1`;\n",
    "tests/price.test.ts": `${BLOCK}import { execSync } from "node:child_process";
      import { readFileSync } from "node:fs";
      import { inject } from "vitest";
      import { price } from "@/price";
      vi.mock("../src/tax");
      interface Erased {
        by: "the compiler";
      }
      describe("cart", () => {
        it("prices", () => {
          const amount = Number(readFileSync("tests/amount.txt", "utf8"));
          expect(price(amount) + fee + inject("tip")).toMatchSnapshot();
        });
      });
      export const spawns = () => void execSync("true");
      function wrong(): void {
        expect(price(1)).toBe(0);
      }`,
  };
  const project = withRunner(new Project({ ...UNRELATED, ...used }), "vitest");
  project.write({ "src/tax.ts": "export const tax = () => 0;" });
  const report = project.json(RUN);
  t.strictSame(outcomesOf(report), { priced: "PASS", spawns: "PASS", wrong: "FAIL assertion" });
  t.match(resultFor(report, "wrong").frames, [
    { file: "tests/price.test.ts", source: "expect(price(1)).toBe(0);" },
  ]);
  // Whether the module that a mock replaces is looked at differs between versions.
  const inputs = [...inputsOf(project, report, "priced")].filter((file) => file !== "src/tax.ts");
  t.strictSame(inputs, [...Object.keys(used), "package.json", "src/promise.js"].sort());
  t.equal(inputsOf(project, report, "spawns"), "everything");
  t.throws(() => readFileSync(project.path("junit.xml")));

  project.write({ "NEW.md": "" });
  t.equal(project.json(["status"]).checks[0].state, "passed");
  project.write({ "vitest.workspace.json": "[]" });
  t.equal(project.json(["status"]).checks[0].state, "stale");
});

t.test("jest uses the project's configuration and mocks, and the receipt holds what it used", async (t) => {
  const used = {
    "config/jest.js": `module.exports = { rootDir: "..", globals: require("./rate.json"), collectCoverage: true,
      setupFilesAfterEnv: ["./config/setup.js"], globalSetup: "./config/global.js", testEnvironment: "./config/environment.js",
      moduleNameMapper: { "^@/(.*)": "<rootDir>/src/$1" }, transform: { "[.]ts$": "./config/transform.js" } };`,
    "config/rate.json": '{ "RATE": 2 }',
    "config/setup.js": "globalThis.fee = 1;",
    "config/global.js": 'module.exports = async () => { process.env.TIP = "3"; };',
    "config/environment.js": `module.exports = class extends require("jest-environment-node").TestEnvironment {
      async handleTestEvent({ name }) { if (name === "test_start") this.global.heard = true; } };`,
    "config/transform.js": `exports.process = (source, fileName) => {
      const compilerOptions = { module: "commonjs", sourceMap: true };
      const { outputText, sourceMapText } = require("typescript").transpileModule(source, { fileName, compilerOptions });
      return { code: outputText, map: sourceMapText }; };`,
    "src/price.ts":
      'import { tax } from "./tax"; export const price = (n: number): number => n * RATE + tax();',
    "src/__mocks__/tax.ts": "export const tax = () => 100;",
    "tests/amount.txt": "5",
    "tests/__snapshots__/price.test.ts.snap": "",
    "tests/price.test.ts": `${BLOCK}jest.mock("../src/tax");
      import { execSync } from "node:child_process";
      import { readFileSync } from "node:fs";
      import { price } from "@/price";
      interface Erased {
        by: "the compiler";
      }
      describe("cart", () => {
        it("prices", () => {
          const amount = Number(readFileSync("tests/amount.txt", "utf8"));
          expect(heard && price(amount) + fee + Number(process.env.TIP)).toMatchSnapshot();
        });
      });
      export const spawns = () => void execSync("true");
      function wrong(): void {
        expect(price(1)).toBe(0);
      }`,
  };
  const project = withRunner(new Project({ ...UNRELATED, ...used }), "jest", {
    scripts: { test: "tsc -c other && jest --config config/jest.js" },
  });
  const guide = JSON.parse(
    readFileSync(project.path("node_modules/jest/package.json"), "utf8"),
  ).version.startsWith("29.")
    ? "https://goo.gl/fbAQLP"
    : "https://jestjs.io/docs/snapshot-testing";
  project.write({
    "src/tax.ts": "export const tax = () => 0;",
    "tests/__snapshots__/price.test.ts.snap": `// Jest Snapshot v1, ${guide}\n\nexports[\`cart prices 1\`] = \`114\`;\n`,
  });
  const report = project.json(RUN);
  t.strictSame(outcomesOf(report), { priced: "PASS", spawns: "PASS", wrong: "FAIL assertion" });
  t.match(resultFor(report, "wrong").frames, [
    { file: "tests/price.test.ts", source: "expect(price(1)).toBe(0);" },
  ]);
  const inputs = [...inputsOf(project, report, "priced")].filter((file) => file !== "src/tax.ts");
  t.strictSame(inputs, [...Object.keys(used), "package.json", "src/promise.js"].sort());
  t.equal(inputsOf(project, report, "spawns"), "everything");
  t.throws(() => readFileSync(project.path("coverage/lcov.info")));

  project.write({ "NEW.md": "" });
  t.equal(project.json(["status"]).checks[0].state, "passed");
  project.write({ "__mocks__/left-pad.js": "" });
  t.equal(project.json(["status"]).checks[0].state, "stale");
});
