import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { Project } from "../../support/project.js";

const SOURCES = {
  "tsconfig.json": '{ "extends": "./base.json" /* with a comment */ }',
  "base.json":
    '{ "compilerOptions": { "paths": { "@shop/*": ["./src/*"] }, "jsx": "react", "jsxFactory": "h" } }',
  "src/cart.ts": `${contracts("//", "promise")}import { Size, type Line } from "./sizes";
import rates from "./rates.json";
export default class Cart {
  constructor(private readonly lines: Line[]) {}
  total(): number {
    if (this.lines.length === 0) throw new RangeError("empty");
    return Size.Large * rates.factor;
  }
}`,
  "src/cart.js": "throw new Error('an old build');",
  "src/sizes/index.ts": "export enum Size { Small = 1, Large }\nexport interface Line {}",
  "src/rates.json": '{ "factor": 3 }',
  "src/view.tsx": "const h = (tag: string) => tag;\nexport const view = <p />;",
};

const TEST = (
  prefix: string,
) => `${checks("//", ...["works", "fails", "throws", "falsy"].map((name) => ({ id: `${prefix}_${name}`, call: `self::${name}` })))}
import assert from "node:assert/strict";
import Cart from "@shop/cart";
import Same from "../src/cart.js";
interface Shifts {
  every: "line";
}
async function works(): Promise<void> {
  assert.equal(Same, Cart);
  assert.equal(new Cart([{}]).total(), 6);
  assert.equal((await import("../src/view.js")).view, "p");
  assert.match(import.meta.url, /tests/);
}
const fails = (): void => assert.deepEqual({ total: new Cart([{}]).total() }, { total: 7 });
const throws = (): void => void new Cart([]).total();
const falsy = (): void => assert.ok(Cart.name === "Trolley");
`;

t.test(
  "TypeScript runs with no build step, in either module format, and reports its own lines",
  async (t) => {
    for (const manifest of ['{ "type": "module" }', "{}"]) {
      const project = new Project({
        ...SOURCES,
        "package.json": manifest,
        "tests/a.test.ts": TEST("ts"),
        "tests/b.test.mts": TEST("mts"),
        "tests/c.test.cts": TEST("cts"),
      });
      const report = project.json(["run"]);
      const outcomes = {
        works: "PASS",
        fails: "FAIL assertion",
        throws: "ERROR exception",
        falsy: "FAIL assertion",
      };
      const expected = ["ts", "mts", "cts"].flatMap((prefix) =>
        Object.entries(outcomes).map(([name, outcome]) => [`${prefix}_${name}`, outcome]),
      );
      t.strictSame(outcomesOf(report), Object.fromEntries(expected));
      t.match(resultFor(report, "ts_fails"), { expected: "{ total: 7 }", actual: "{ total: 6 }" });
      t.strictSame(
        resultFor(report, "ts_throws").frames.map(({ file, line }) => `${file}:${line}`),
        ["src/cart.ts:11", "tests/a.test.ts:37"],
      );
      t.match(resultFor(report, "ts_falsy").frames, [{ line: 38, source: /Trolley/ }]);
    }
  },
);

t.test("JavaScript loads as Node would load it", async (t) => {
  const file = (id: string, code: string, call = id) => checks("//", { id, call: `self::${call}` }) + code;
  const project = new Project({
    "src/a.js": contracts("//", "promise"),
    "tests/a.test.js": file(
      "commonjs",
      'function commonjs() { require("node:assert").notEqual(require.main, module); }',
    ),
    "tests/b.test.js": file("detected_module", 'import "node:fs";\nfunction detected_module() {}'),
    "tests/c.test.js": file("member", 'exports.testIt = () => require("node:assert").fail();', "testIt"),
    "tests/d.test.ts": file(
      "top_level_await",
      'const here: string = await Promise.resolve(__dirname);\nfunction top_level_await() { require("node:assert").match(here, /tests$/); }',
    ),
    "tests/e.test.mjs": file("no_extension", 'import "../src/a";\nfunction no_extension() {}'),
    "tests/é f.test.mjs": `#!/usr/bin/env node\n${file("odd_name", "function odd_name() {} // no newline")}`,
  });
  t.strictSame(outcomesOf(project.json(["run"])), {
    commonjs: "PASS",
    detected_module: "PASS",
    member: "FAIL assertion",
    top_level_await: "PASS",
    no_extension: "ERROR load",
    odd_name: "PASS",
  });
});
