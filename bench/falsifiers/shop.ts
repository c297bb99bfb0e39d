// A project of modules with four promises each, every one with a check and a falsifier, for each runner.
import type { Files } from "./project.js";

const CONTRACTS_PER_MODULE = 4;

export interface Shape {
  marker: string;
  manifest: object;
  /** What the runner is installed from, if npm has it. */
  packages?: string[];
  module(name: string): string;
  tests(name: string): string;
  head(name: string): string;
  code(id: string, cap: number): string;
  test(id: string, cap: number): string;
  /** What a user would type to run one test. */
  command(file: string, test: string): string[];
}

export interface ShopEdit {
  file: string;
  find: string;
  replace: string;
  command: string[];
}

const JAVASCRIPT = {
  marker: "//",
  module: (name: string) => `src/${name}.js`,
  tests: (name: string) => `tests/${name}.test.js`,
  code: (id: string, cap: number) => `export const ${id} = (cents) => Math.min(cents, ${cap});\n`,
  test: (id: string, cap: number) => `test("test_${id}", () => expect(fees.${id}(9000)).toBe(${cap}));\n`,
};

export const SHAPES: Record<string, Shape> = {
  pytest: {
    marker: "#",
    manifest: {},
    module: (name) => `${name}.py`,
    tests: (name) => `tests/test_${name}.py`,
    head: (name) => `import ${name} as fees\n`,
    code: (id, cap) => `def ${id}(cents):\n    return min(cents, ${cap})\n`,
    test: (id, cap) => `def test_${id}():\n    assert fees.${id}(9000) == ${cap}\n`,
    // Without -B, two edits of one size in one second would share a .pyc file.
    command: (file, test) => ["python3", "-B", "-m", "pytest", "-q", `${file}::${test}`],
  },
  vitest: {
    ...JAVASCRIPT,
    manifest: { type: "module", scripts: { test: "vitest run" } },
    packages: ["vitest@3"],
    head: (name) => `import { expect, test } from "vitest";\nimport * as fees from "../src/${name}.js";\n`,
    command: (file, test) => ["node_modules/.bin/vitest", "run", file, "-t", test],
  },
  jest: {
    ...JAVASCRIPT,
    manifest: { scripts: { test: "jest" } },
    packages: ["jest@30"],
    head: (name) => `const fees = require("../src/${name}.js");\n`,
    code: (id, cap) => `exports.${id} = (cents) => Math.min(cents, ${cap});\n`,
    command: (file, test) => ["node_modules/.bin/jest", file, "-t", test],
  },
  "node:test": {
    ...JAVASCRIPT,
    manifest: { type: "module", scripts: { test: "node --test" } },
    head: (name) =>
      `import assert from "node:assert/strict";\nimport test from "node:test";\nimport * as fees from "../src/${name}.js";\n`,
    test: (id, cap) => `test("test_${id}", () => assert.equal(fees.${id}(9000), ${cap}));\n`,
    command: (file, test) => [process.execPath, "--test", `--test-name-pattern=${test}`, file],
  },
};

export function shopOf(shape: Shape, modules: number): { files: Files; edits: ShopEdit[] } {
  const files: Files = { "package.json": JSON.stringify(shape.manifest), ".gitignore": "node_modules\n" };
  const edits: ShopEdit[] = [];
  const block = (name: string, lines: string[]): string =>
    [`=== ${name} ===`, ...lines, `=== END ${name} ===`].map((line) => `${shape.marker} ${line}\n`).join("");
  for (let number = 0; number < modules; number++) {
    const name = `fees${number}`;
    const ids = Array.from({ length: CONTRACTS_PER_MODULE }, (_, at) => `${name}_cap${at}`);
    const contracts = ids.flatMap((id) => [
      `id: ${id}`,
      "  given: an amount over the cap",
      "  then: the cap",
    ]);
    const checks = ids.flatMap((id) => [
      `id: check_${id}`,
      ...[`proves: ${id}`, `call: self::test_${id}`, "mutates: none", "cleanup: none"].map(
        (each) => `  ${each}`,
      ),
    ]);
    files[shape.module(name)] =
      block("CONTRACTS", contracts) + ids.map((id, at) => shape.code(id, 500 + at)).join("");
    files[shape.tests(name)] =
      block("CHECKS", checks) + shape.head(name) + ids.map((id, at) => shape.test(id, 500 + at)).join("");
    for (const [at, id] of ids.entries()) {
      const edit = { file: shape.module(name), find: `, ${500 + at})`, replace: ", 600)" };
      files[`msdmd.falsifiers/${id}.yaml`] = JSON.stringify([{ why: "the cap is too high", edits: [edit] }]);
      edits.push({ ...edit, command: shape.command(shape.tests(name), `test_${id}`) });
    }
  }
  return { files, edits };
}
