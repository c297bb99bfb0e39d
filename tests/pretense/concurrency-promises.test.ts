// === CHECKS ===
// id: check_invariant_without_an_order
//   proves: broken_invariant_needs_no_order
//   call: self::a double withdrawal that breaks an invariant is a counterexample
//   mutates: none
//   cleanup: none
//
// id: check_mostly_inconclusive_search
//   proves: inconclusive_search_is_no_pass
//   call: self::a search with a few conclusive runs among many others is no pass
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import * as p from "../../src/pretense/index.js";
import { account, createAccount } from "./account.js";

const OPTIONS = { seed: 1, replays: false, concurrency: 2 } as const;

t.test("a double withdrawal that breaks an invariant is a counterexample", async (t) => {
  for (const holds of [
    (_, system) => system.balance >= 0,
    ({ floor }, system) => system.balance >= floor,
    async (s, system) => s.balance === system.balance && system.balance >= 0,
  ]) {
    const ending = await p
      .fuzz(account.invariant("solvent", holds), createAccount(true), OPTIONS)
      .catch((error) => error);
    t.strictSame(
      [
        ending.kind,
        ending.message?.split("\n")[0],
        ending.kind && ending.steps.map(({ transition }) => transition),
      ],
      [
        "race",
        'account: invariant "solvent" does not hold, whatever the order of the overlapping calls',
        ["withdraw", "withdraw"],
      ],
      String(holds),
    );
  }
});

t.test("a search with a few conclusive runs among many others is no pass", async (t) => {
  const gate = p
    .model()
    .state(() => ({ isOpen: true }))
    .on("close", { requires: (s) => s.isOpen, update: (s) => (s.isOpen = false), weight: 5 })
    .on("open", { requires: (s) => !s.isOpen, update: (s) => (s.isOpen = true), weight: 5 })
    .on("look", {});
  const ending = await p
    .fuzz(gate, () => ({ async close() {}, async open() {}, async look() {} }), OPTIONS)
    .catch((error) => error);
  const [, inconclusive, all] = /(\d+) of (\d+) runs .* were inconclusive/.exec(ending.message) ?? [];
  t.strictSame([ending.name, Number(inconclusive) < Number(all)], ["ModelError", true]);
});
