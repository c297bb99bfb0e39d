import fc from "fast-check";
import t from "tap";
import { readFacts } from "../../../src/parser/facts.js";
import { parse } from "../../../src/parser/parse.js";
import { block } from "../../support/blocks.js";

const SEEDED = { seed: 20, numRuns: 400 };
const FILES = [
  ["a.py", "#"],
  ["a.ts", "//"],
  ["a.tsx", "//"],
  ["a.sql", "--"],
  ["a.rs", "//"],
  ["a.sh", "#"],
] as const;

const word = fc.stringMatching(/^[a-z][a-z0-9_]{0,12}$/);
const value = fc
  .string({ unit: "grapheme", minLength: 1 })
  .map((text) => text.trim())
  .filter(Boolean);
const fields = fc.dictionary(
  word.filter((name) => name !== "id"),
  value,
  { maxKeys: 4, noNullPrototype: true },
);
const entries = fc.array(
  fc.tuple(word, fields).map(([id, rest]) => ({ id, ...rest })),
  { minLength: 1, maxLength: 4 },
);

const FRAGMENTS = [
  "# ",
  "// ",
  "=== CONTRACTS ===",
  "=== CHECKS ===",
  "=== END CHECKS ===",
  "id: a",
  "  call: self::f",
  "\n",
  "\r",
  '"""',
  "`",
  "${",
  "}",
  "/*",
  "*/",
  'f"{',
  "(",
  ")",
  "\\",
  "def f(",
  "class A(A):",
  "test(",
  "<a>",
  "\t",
  "\0",
  "<<EOF",
  "export ",
];
const soup = fc
  .array(fc.oneof(fc.constantFrom(...FRAGMENTS), fc.string({ unit: "binary", maxLength: 3 })), {
    maxLength: 60,
    size: "max",
  })
  .map((parts) => parts.join(""));

t.test("printing and parsing declarations is the identity", async (t) => {
  const property = fc.property(fc.constantFrom(...FILES), entries, ([file, marker], printed) => {
    return (
      JSON.stringify(parse(block(marker, "ANY_NAME", printed), "ANY_NAME", { file })) ===
      JSON.stringify(printed)
    );
  });
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});

t.test("the parser never throws", async (t) => {
  const property = fc.asyncProperty(fc.constantFrom(...FILES), soup, async ([file], text) => {
    return Array.isArray(parse(text, "CHECKS", file)) && (await readFacts(file, "test", text)).file === file;
  });
  await t.resolves(fc.assert(property, { ...SEEDED, numRuns: 1500 }));
});

t.test("no damage to one line loses an entry without a gap", async (t) => {
  const ids = ["first", "second", "third"];
  const property = fc.asyncProperty(
    fc.constantFrom(...FILES),
    fc.nat(10),
    fc.nat(30),
    fc.nat(4),
    fc.constantFrom("", " ", "x", "=", ":", "\n", "\t"),
    async ([file, marker], line, column, removed, inserted) => {
      const lines = block(
        marker,
        "CONTRACTS",
        ids.map((id) => ({ id, given: "a", then: "b" })),
      ).split("\n");
      lines[line] = lines[line].slice(0, column) + inserted + lines[line].slice(column + removed);
      const { contracts, problems } = await readFacts(file, "source", lines.join("\n"));
      return contracts.length >= ids.length || problems.some(({ kind }) => kind !== "ignored-line");
    },
  );
  await t.resolves(fc.assert(property, { ...SEEDED, numRuns: 3000 }));
});

// No clock is read: a quadratic step over these lines would outlast any test run by hours.
t.test("lines of millions of characters are read to the end", async (t) => {
  const length = 2_000_000;
  for (const [file, marker] of FILES) {
    const tail = block(marker, "CONTRACTS", [{ id: "last", given: "a" }]);
    for (const filler of [" ", "=", "= ", "a", "*", "id:", ","]) {
      const line = filler.repeat(length / filler.length);
      const text = `${marker}${line}x\n${block(marker, "CONTRACTS", [{ id: "first", given: `x${line}x` }]).replace("id:", `${line}x\n${marker} id:`)}${tail}`;
      t.equal((await readFacts(file, "source", text)).contracts.at(-1)?.id, "last", `${file}, "${filler}"`);
    }
  }
});
