// 50 JavaScript modules and 500 node:test tests, each of a few milliseconds, in a process for each file.
import { repositoryOf } from "../../speed/scratch.js";
import type { Suite } from "../suite.js";

const [MODULES, TESTS] = [50, 10];

export const suite: Suite = {
  create: () =>
    repositoryOf("node-test", [
      ["package.json", '{ "type": "module", "scripts": { "test": "node --test" } }'],
      ...Array.from({ length: MODULES }, (_, at): [string, string][] => [
        [`src/part${at}.js`, moduleOf(at)],
        [`tests/part${at}.test.js`, testsOf(at)],
      ]).flat(),
    ]),
  command: ["node", "--test"],
  prints: /pass 500/,
  checks: MODULES * TESTS,
  edited: ["src/part7.js", "//"],
};

function moduleOf(at: number): string {
  return `// === CONTRACTS ===
// id: part${at}_totals
//   given: rows with prices
//   then: their total includes the fee
// === END CONTRACTS ===
export const total = (rows, fee) => structuredClone(rows).reduce((sum, row) => sum + row.price, fee);
`;
}

function testsOf(at: number): string {
  const fees = Array.from({ length: TESTS }, (_, fee) => fee);
  const entries = fees.map(
    (fee) =>
      `// id: check_${at}_${fee}\n//   proves: part${at}_totals\n//   call: self::adds a fee of ${fee}\n//   mutates: none\n//   cleanup: none\n`,
  );
  const tests = fees.map(
    (fee) =>
      `  it("adds a fee of ${fee}", () => assert.equal(total(rows, ${fee}), total(rows, 0) + ${fee}));\n`,
  );
  return `// === CHECKS ===\n${entries.join("")}// === END CHECKS ===
import assert from "node:assert/strict";
import { beforeEach, describe, it } from "node:test";
import { total } from "../src/part${at}.js";

describe("total", () => {
  let rows;
  beforeEach(() => {
    rows = Array.from({ length: 2500 }, (_, id) => ({ id, price: id % 97 }));
  });
${tests.join("")}});
`;
}
