import t from "tap";
import { chooseContracts } from "../../scripts/falsifiers/choice.js";
import { tallyOf } from "../../scripts/test/tally.js";

const subtest = (...points: string[]) =>
  `# Subtest: a\n${points.map((point) => `    ${point}\n`).join("")}    1..${points.length}\nnot ok 1 - a\nok 2 - b\n1..2\n`;
const MISSING = "missing toolchain: go: install it";

t.test("a test is skipped only if a missing toolchain is all that failed it", async (t) => {
  const skipped = ["go: install it"];
  t.strictSame(tallyOf(subtest(`not ok 1 - ${MISSING}`), "", false), { passed: 1, failed: 0, skipped });
  t.strictSame(tallyOf(subtest("not ok 1 - should be equal", `not ok 2 - ${MISSING}`), "", false), {
    passed: 1,
    failed: 1,
    skipped: [],
  });
  t.strictSame(tallyOf("", `Error: ${MISSING}\n    at x`, false), { passed: 0, failed: 0, skipped });
  t.strictSame(tallyOf(subtest("not ok 1 - should be equal"), "", false, "pytest").skipped, ["pytest"]);
});

t.test("a file that crashed or ran nothing has failed", async (t) => {
  t.strictSame(tallyOf("ok 1 - a\n", "", false), { passed: 1, failed: 1, skipped: [] });
  t.strictSame(tallyOf("ok 1 - a # SKIP\n1..1\n", "", true), { passed: 0, failed: 1, skipped: [] });
});

t.test("CI tries the contracts of the newest commits first, and each other one in ten turns", async (t) => {
  const ids = Array.from({ length: 25 }, (_, index) => `c${index + 10}`);
  const files = new Map(ids.map((id) => [id, [`${id}.ts`, `${id}.test.ts`]]));
  const queueAt = (turn: number) =>
    chooseContracts(files, ["c33.test.ts", "README.md", "c20.ts"], turn).queue;
  t.strictSame(queueAt(40), ["c33", "c10", "c20", "c30"]);
  t.strictSame([...new Set(ids.slice(0, 10).flatMap((_, turn) => queueAt(turn)))].sort(), ids);
});
