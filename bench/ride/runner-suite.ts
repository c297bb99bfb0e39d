// The suite for most JavaScript runners: 50 modules that each sort and sum orders, with six tests apiece.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { repositoryOf } from "../speed/scratch.js";
import type { Suite } from "./suite.js";

interface Dialect {
  manifest: object;
  exports: string;
  imports(this: void, module: string): string;
  /** How many orders a test sorts. A fast runner needs many, for its suite to take five seconds. */
  orders?: number;
  /** The node_modules that holds the runner, where the checkout's does not. */
  packages?(): string;
}

/** For the runners that have no `expect`. */
export const EXPECT = `import assert from "node:assert/strict";
const expect = (actual) => ({ toEqual: (other) => assert.deepEqual(actual, other), toBe: (other) => assert.equal(actual, other) });`;

const TESTS = 6;

export function runnerSuite(
  name: string,
  dialect: Dialect,
  rest: Pick<Suite, "command" | "prints">,
  size = 50,
): Suite {
  return {
    ...rest,
    checks: size * TESTS,
    edited: ["src/orders7.js", "//"],
    create() {
      const modules = Array.from({ length: size }, (_, at): [string, string][] => [
        [`src/orders${at}.js`, moduleText(at) + dialect.exports],
        [`tests/orders${at}.test.js`, testText(at, dialect)],
      ]);
      const root = repositoryOf(name, [
        ["package.json", JSON.stringify(dialect.manifest)],
        [".gitignore", "node_modules\ntest-results\n"],
        ...modules.flat(),
      ]);
      symlinkSync(
        dialect.packages?.() ?? fileURLToPath(new URL("../../node_modules", import.meta.url)),
        join(root, "node_modules"),
      );
      return root;
    },
  };
}

function moduleText(at: number): string {
  return `// === CONTRACTS ===
// id: orders_${at}_are_sorted
//   given: orders in any order
//   then: they come back sorted by price, with none lost
// === END CONTRACTS ===
const sorted = (orders) => [...orders].sort((a, b) => a.price - b.price);
const total = (orders) => orders.reduce((sum, { price }) => sum + price, ${at});
`;
}

function testText(at: number, { imports, orders = 2000 }: Dialect): string {
  const numbers = Array.from({ length: TESTS }, (_, test) => test);
  const checks = numbers.map(
    (test) => `// id: check_${at}_${test}
//   proves: orders_${at}_are_sorted
//   call: self::sorts batch ${test}
//   mutates: none
//   cleanup: none
`,
  );
  const tests = numbers.map(
    (test) => `test("sorts batch ${test}", () => {
  const orders = Array.from({ length: ${orders} }, (_, id) => ({ id, price: (id * 7919 + ${test}) % ${orders + 3} }));
  expect(sorted(orders)).toEqual(sorted(orders.toReversed()));
  expect(total(sorted(orders))).toBe(total(orders));
});
`,
  );
  return `// === CHECKS ===\n${checks.join("//\n")}// === END CHECKS ===\n${imports(`../src/orders${at}.js`)}\n${tests.join("")}`;
}
