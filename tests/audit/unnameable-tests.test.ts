import t from "tap";
import { contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

const gapsOf = (code: string): { id: string; remedy: string }[] =>
  new Project({
    "src/promise.js": contracts("//", { id: "promise", deprecated: "yes" }),
    "a.test.js": code,
  }).json(["audit"]).gaps;

t.test("the remedy for an undeclared test never names a call that would not resolve", async (t) => {
  const gaps = gapsOf(`function named() {}
    describe("a", () => { test("works", () => {}); });
    describe("b", () => { test("works", named); });
    for (const row of rows) test(row.title, () => {});
    test("alone", () => {});`);
  t.strictSame(
    gaps.map(({ id, remedy }) => [id, /self::\w+|has this title|test\.each/.exec(remedy)?.[0]]),
    [
      ["works", "self::a"],
      ["works", "self::b"],
      ["row.title", "test.each"],
      ["alone", "self::alone"],
    ],
  );
});

t.test("a formatter does not rename the gap of a computed title", async (t) => {
  const idsOf = (code: string) => gapsOf(code).map(({ id }) => id);
  const ids = ['"case "+show(n)', "`a, b ${n+1}`"];
  t.strictSame(idsOf("test('case '+show(n), () => {});\ntest(`a, b ${n+1}`, () => {});"), ids);
  t.strictSame(
    idsOf('test("case " +\n show(\n n,\n ), () => {});\ntest(`a, b ${\n n + 1\n}`, () => {});'),
    ids,
  );
});
