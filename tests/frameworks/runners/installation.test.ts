import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { Project } from "../../support/project.js";
import { withRunner } from "../../support/runners.js";

const PROMISE = { "src/promise.js": contracts("//", "promise") };
const json = (value: object) => JSON.stringify(value);

t.test("each package of a workspace gets its own runner and folder", async (t) => {
  const usesGlobals = (id: string, name: string) =>
    `${checks("//", id)}function ${id}() { expect(typeof ${name}).toBe("object"); expect(process.cwd()).toMatch(/${id}$/); }`;
  const project = new Project({
    ...PROMISE,
    "by_key/package.json": json({ jest: {} }),
    "by_key/a.test.js": usesGlobals("by_key", "jest"),
    "by_file/package.json": "{}",
    "by_file/vitest.config.mjs": "export default { test: { globals: true } };",
    "by_file/a.test.js": usesGlobals("by_file", "vi"),
    "modules/package.json": json({
      type: "module",
      scripts: { test: "node --experimental-vm-modules node_modules/jest/bin/jest.js" },
    }),
    "modules/a.test.js": `${checks("//", "modules")}await null; export function modules() { expect(import.meta.url).toMatch("modules"); }`,
    "options/package.json": json({
      type: "module",
      scripts: { test: 'NODE_OPTIONS="$NODE_OPTIONS --experimental-vm-modules" jest' },
    }),
    "options/a.test.js": `${checks("//", "options")}await null; test("options", () => {});`,
    "by_vite/package.json": "{}",
    "by_vite/vite.config.mjs": "export default { test: { globals: true } };",
    "by_vite/a.test.js": usesGlobals("by_vite", "vi"),
    "scripts/package.json": json({
      scripts: {
        clean: "rimraf coverage/vitest",
        unit: "KIND=unit jest --coverage",
        e2e: "cross-env KIND=e2e jest -c e2e.json",
      },
    }),
    "scripts/e2e.json": json({ testMatch: ["**/*.e2e.js"] }),
    "scripts/a.test.js": `${checks("//", "unit")}test("unit", () => expect(process.env.KIND).toBe("unit"));`,
    "scripts/tests/a.e2e.js": `${checks("//", "e2e")}test("e2e", () => expect(process.env.KIND).toBe("e2e"));`,
    "broken/package.json": "{}",
    "broken/vitest.config.mjs": 'throw new Error("bad configuration");',
    "broken/a.test.js": `${checks("//", "broken")}test("broken", () => {});`,
    "ignored/package.json": json({ jest: { testMatch: ["**/*.spec.js"] } }),
    "ignored/a.test.js": `${checks("//", "ignored")}test("ignored", () => {});`,
    "unclear/package.json": json({ devDependencies: { jest: "*", vitest: "*" } }),
    "unclear/a.test.js": `${checks("//", "unclear")}test("unclear", () => {});`,
  });
  const report = withRunner(project, "vitest").json(["run", "--timeout-scale", "3"]);
  t.strictSame(outcomesOf(report), {
    by_key: "PASS",
    by_file: "PASS",
    options: "PASS",
    by_vite: "PASS",
    unit: "PASS",
    e2e: "PASS",
    modules: "PASS",
    broken: "ERROR load",
    ignored: "ERROR not-run",
    unclear: "ERROR unsupported",
  });
  t.match(resultFor(report, "broken").output, "bad configuration");
});

t.test("a runner that is missing, too old, too new or changed inside is named", async (t) => {
  const report = new Project({
    ...PROMISE,
    "node_modules/vitest/package.json": json({ version: "0.34.6" }),
    "old.test.js": `${checks("//", "old")}import { test } from "vitest"; test("old", () => {});`,
    "next/node_modules/vitest/package.json": json({ version: "6.0.1" }),
    "next/next.test.js": `${checks("//", "next")}import { test } from "vitest"; test("next", () => {});`,
    "odd/node_modules/vitest/package.json": json({ version: "3.9.0" }),
    "odd/node_modules/vitest/vitest.mjs": "",
    "odd/node_modules/vitest/dist/node.js": "",
    "odd/odd.test.js": `${checks("//", "odd")}import { test } from "vitest"; test("odd", () => {});`,
    "missing.test.js": `${checks("//", "missing")}import { test } from "@jest/globals"; test("missing", () => {});`,
  }).json(["run"]);
  t.strictSame(outcomesOf(report), {
    old: "ERROR unsupported",
    next: "ERROR unsupported",
    odd: "ERROR unsupported",
    missing: "ERROR unsupported",
  });
  t.match(resultFor(report, "old").message, "the project has 0.34.6");
  t.match(resultFor(report, "next").message, "vitest 3 to 5, and the project has 6.0.1");
  t.match(resultFor(report, "odd").message, "has no module cli-api");
  t.match(resultFor(report, "missing").message, "jest, which is not installed");
});
