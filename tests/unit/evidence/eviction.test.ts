// Whatever the history, deleting what is evictable changes no answer, at whichever file the deleting stops.
import fc from "fast-check";
import t from "tap";
import { evictable } from "../../../src/evidence/receipts/eviction.js";
import { hasSeen, latestOf } from "../../../src/evidence/receipts/succession.js";
import type { Receipt } from "../../../src/evidence/receipts/receipt.js";

/** Enough that some are not run for long, and pin old receipts. */
const CHECKS = [..."abcdefghijklmnopqrst"];

const job = fc.record({
  ran: fc.uniqueArray(fc.constantFrom(...CHECKS), { maxLength: 3 }),
  /** Jobs side by side, and receipts from elsewhere, have not seen all that came before. */
  unseen: fc.uniqueArray(fc.nat(45), { maxLength: 20 }),
  damaged: fc.nat(12).map((number) => number === 5),
});

const idOf = (at: number) => `20300101T000000${String(at).padStart(3, "0")}Z-00000000`;

function ledgerOf(
  jobs: (typeof job extends fc.Arbitrary<infer Job> ? Job : never)[],
  deleted: string[] = [],
) {
  const all = jobs
    .map(({ ran, unseen, damaged }, at) => {
      const seen = [...Array(at).keys()].filter((each) => !unseen.includes(each)).map(idOf);
      return {
        id: idOf(at),
        file: idOf(at),
        seen,
        results: ran.map((id) => ({ id })),
        mutations: [],
        damaged,
      };
    })
    .filter(({ file }) => !deleted.includes(file))
    .reverse();
  return {
    stored: all,
    receipts: all.filter(({ damaged }) => !damaged) as unknown as Receipt[],
    unusable: all
      .filter(({ damaged }) => damaged)
      .map((each) => ({ ...each, problem: "damaged" as const, message: "" })),
  };
}

/** Each result that stands, with whether an unusable receipt holds it back. */
function answers({ receipts, unusable }: ReturnType<typeof ledgerOf>) {
  return [...latestOf(receipts, ({ results }) => results).values()]
    .flat()
    .map(
      ({ item, receipt }) => `${item.id} ${receipt.id} ${unusable.some(({ id }) => !hasSeen(receipt, id))}`,
    );
}

t.test("nothing that stands is lost, and nothing that was replaced comes back", async (t) => {
  let evicted = 0;
  const history = fc.array(job, { minLength: 25, maxLength: 60, size: "max" });
  const property = fc.property(history, fc.subarray(CHECKS), (jobs, declared) => {
    const before = answers(ledgerOf(jobs));
    const files = evictable(ledgerOf(jobs), new Set(declared));
    evicted += files.length;
    return files.every((_, at) => {
      const after = answers(ledgerOf(jobs, files.slice(0, at + 1)));
      const isKept = (answer: string) => !declared.includes(answer[0]) || after.includes(answer);
      return after.every((answer) => before.includes(answer)) && before.every(isKept);
    });
  });
  t.equal(fc.check(property, { seed: 4, numRuns: 40 }).counterexample, null);
  t.ok(evicted > 200);
});

t.test("a result for an undeclared check stays while it hides one in a receipt that must stay", async (t) => {
  const history = [["a", "b"], ["a"], ["c"], ...Array.from({ length: 20 }, () => ["c"])];
  const ledger = ledgerOf(history.map((ran) => ({ ran, unseen: [], damaged: false })));
  t.strictSame(evictable(ledger, new Set(["b", "c"])), [idOf(2)]);
  t.strictSame(evictable(ledger, new Set(["c"])), [idOf(0), idOf(1), idOf(2)]);
});
