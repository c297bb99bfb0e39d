import fc from "fast-check";
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { brief, graphOf } from "../../support/graph.js";

const deprecated = (id: string, fields = {}) => ({ id, deprecated: "yes", ...fields });

t.test("fields that are missing, invalid or misplaced are gaps", async (t) => {
  const { gaps } = await graphOf({
    "src/a.ts": contracts("//", { id: "promise", then: undefined, call: "self::x" }, deprecated("two words")),
    "tests/test_a.py":
      checks(
        "#",
        { id: "test_a", mutates: undefined, timeout: "5s" },
        { id: "test_b", timeout: 0, cleanup: "" },
      ) + "def test_a(): pass\ndef test_b(): pass",
  });
  t.strictSame(
    gaps.map(({ kind, id, detail }) => [kind, id, detail]),
    [
      ["missing-field", "promise", "then"],
      ["call-in-contract", "promise", undefined],
      ["invalid-field", "two words", "id"],
      ["missing-field", "test_a", "mutates"],
      ["invalid-field", "test_a", "timeout"],
      ["missing-field", "test_b", "cleanup"],
      ["invalid-field", "test_b", "timeout"],
    ],
  );
});

t.test("an id is declared once, across files and blocks", async (t) => {
  const { gaps } = await graphOf({
    "src/a.ts": contracts("//", "promise"),
    "src/b.py": contracts("#", "promise"),
    "tests/a.test.ts": `${checks("//", { id: "promise", call: "self::f" })}function f() {}`,
  });
  t.strictSame(
    gaps.map(({ kind, file, message }) => [kind, file, message]),
    ["src/b.py", "tests/a.test.ts"].map((file) => [
      "duplicate-id",
      file,
      "promise is already declared at src/a.ts:2",
    ]),
  );
});

t.test("requirements exist and make no cycle, however long the chain", async (t) => {
  const chain = Array.from({ length: 20_000 }, (_, at) =>
    deprecated(`link_${at}`, { requires: at ? `link_${at - 1}` : "none" }),
  );
  const { gaps } = await graphOf({
    "src/a.ts": contracts(
      "//",
      deprecated("a", { requires: "b, gone" }),
      deprecated("b", { requires: "c" }),
      deprecated("c", { requires: "a" }),
      deprecated("d", { requires: "a, d" }),
    ),
    "src/chain.ts": contracts("//", ...chain.reverse()),
  });
  t.strictSame(
    gaps.map(({ kind, message }) => [kind, message]),
    [
      ["unknown-requirement", "a requires unknown contract: gone"],
      ["requirement-cycle", "a is in a cycle of requirements: a, b, c"],
      ["requirement-cycle", "d requires itself"],
    ],
  );
});

t.test("warnings and modules without contracts are listed, and are no gaps", async (t) => {
  const graph = await graphOf({
    "src/a.ts": contracts("//", { id: "promise", given: "hmmm", clas: "x" }),
    "src/bare.ts": "export const a = 1;",
    "src/types.d.ts": "export type A = 1;",
    "src/__init__.py": "\n",
    "tests/a.test.ts": `${contracts("//", deprecated("misplaced"))}${checks("//", "checkIt")}export function checkIt() {}`,
    "tests/a_test.kt": `${checks("//", { id: "in_kotlin", call: "self::TestIt" })}fun TestIt() {}`,
  });
  t.strictSame(graph.gaps, []);
  t.strictSame(brief(graph.warnings), [
    "unknown-value promise:2",
    "unread-field promise:2",
    "contracts-in-test-file misplaced:2",
    "id-style checkIt:8",
    "no-outline tests/a_test.kt:2",
  ]);
  t.strictSame(graph.modulesWithoutContracts, ["src/bare.ts"]);
});

t.test("the order of files never changes the result", async (t) => {
  const files = Object.entries({
    "src/a.ts": contracts("//", "promise", { id: "x", requires: "y" }),
    "src/b.py": contracts("#", "promise", { id: "y", requires: "x" }),
    "src/c.ts": "1",
    "tests/a.test.ts": `${checks("//", "checkA", { id: "b", proves: "z" })}export function checkA() {}`,
    "tests/test_b.py": `${checks("#", "b")}def test_b(): pass`,
  });
  const expected = await graphOf(Object.fromEntries(files));
  t.equal(expected.gaps.length, 9);
  const orders = fc.sample(fc.shuffledSubarray(files, { minLength: files.length }), { seed: 1, numRuns: 25 });
  for (const order of orders) t.strictSame(await graphOf(Object.fromEntries(order)), expected);
});
