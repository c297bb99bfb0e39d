// How claims are written, and whom each is about.
import t from "tap";
import { claimsIn } from "../../../src/evidence/claims.js";

const earned = {
  rung: "implemented-prototype",
  contracts: [
    { id: "cart_total", rung: "mutation-verified" },
    { id: "refund", rung: "test-backed" },
  ],
  modules: [{ file: "src/cart.ts", rung: "test-backed" }],
  modulesWithoutContracts: ["src/bare.ts"],
} as Parameters<typeof claimsIn>[2];

const found = (text: string, file = "README.md") =>
  claimsIn(file, text, earned).map(({ line, claimed, subject, ok }) => `${line} ${claimed} ${subject} ${ok}`);

t.test("every spelling is a claim", async (t) => {
  const spellings = [
    "[Test-Backed]",
    "\\[test-backed\\]",
    "[test\u2011backed]",
    "[ test backed ]",
    "[**test-backed**]",
    "[test_backed](x)",
    "[test-\r\n> backed]",
  ];
  for (const text of spellings)
    t.strictSame(found(`a\rb\r\n${text}`), ["3 test-backed the project false"], text);
  t.strictSame(found("test-backed, [tests], [defended]"), []);
});

t.test("a claim is about what its line names before it, else its module, else the project", async (t) => {
  t.strictSame(found("| cart_total | [mutation-verified] | and all is [test-backed]"), [
    "1 mutation-verified cart_total true",
    "1 test-backed the project false",
  ]);
  t.strictSame(found("`refund` and cart_total: [mutation-verified]"), ["1 mutation-verified refund false"]);
  t.strictSame(found("our refund tool is [test-backed], see cart_total"), [
    "1 test-backed the project false",
  ]);
  t.strictSame(found("// cart_total [mutation-verified]", "src/cart.ts"), [
    "1 mutation-verified src/cart.ts false",
  ]);
  t.strictSame(found("// [test-backed]", "src/bare.ts"), ["1 test-backed src/bare.ts false"]);
});
