import t from "tap";
import * as p from "../../src/pretense/index.js";
import { bank, Overdrawn, QUIET, rejection } from "./bank.js";

t.test("a fake behaves as its model says, beyond what fuzzing draws", async (t) => {
  const double = p.fake(bank);
  t.strictSame([await double.open(5000), await double.open(1)], ["account-1", "account-2"]);
  await double.withdraw("account-1", 4999);
  t.equal(await double.balance("account-1"), 1);
  t.strictSame([...p.stateOf(bank, double).accounts.values()], [1, 1]);
  t.equal(await p.fake(bank).open(0), "account-1", "each fake has a state of its own");
  await t.resolves(
    p.fuzz(bank, () => p.fake(bank), QUIET),
    "it passes its own model",
  );
});

t.test("it throws the contracted class, whose constructor needs arguments", async (t) => {
  const double = p.fake(bank);
  const id = await double.open(1);
  const errors = [await rejection(double.withdraw(id, 1e6)), await rejection(double.withdraw(id, 2))];
  t.strictSame(
    errors.map((error) => [error instanceof Overdrawn, error.name]),
    [
      [true, "Overdrawn"],
      [true, "Overdrawn"],
    ],
  );
  t.not(errors[0], errors[1]);
  const detailed = p.fake(
    p.model().on("go", { args: [p.int()], raises: (_, [short]) => new Overdrawn({ short }) }),
  );
  t.throws(() => detailed.go(3), { details: { short: 3 } });
});

t.test("a call that no transition accepts says why each refused", async (t) => {
  const closing = bank.on("withdraw", { name: "frozen", requires: () => false, args: [], raises: Error });
  const double = p.fake(closing);
  const error = await rejection(double.withdraw(await double.open(5), -1));
  t.ok(error instanceof p.NoMatchingTransitionError);
  t.equal(
    error.message,
    `no transition accepts withdraw('account-1', -1)
  withdraw: argument 2 is -1, not an integer from 1 up to 5
  overdraw: argument 2 is -1, not a number above 5
  frozen: its guard (requires) is false`,
  );
  await t.rejects(double.balance("x"), /argument 1 is 'x', not a key of {'account-1'}/);
  await t.rejects(double.open(1, 2), /it takes 1 arguments?, not 2/);
  await t.rejects(double.open(), /argument 1 is omitted/);
});

t.test("a call that two transitions accept is ambiguous", async (t) => {
  const double = p.fake(
    p
      .model()
      .on("sign", { args: [p.int({ min: 0 })], returns: 1 })
      .on("sign", { args: [p.int({ max: 0 })], returns: -1 }),
  );
  t.strictSame([double.sign(3), double.sign(-3)], [1, -1]);
  t.throws(() => double.sign(0), { name: "AmbiguousTransitionError", transitions: ["sign", "sign#2"] });
});

t.test("an omitted argument differs from undefined", async (t) => {
  const model = p
    .model()
    .on("get", { args: [p.oneOf(p.NotBound)], returns: "omitted" })
    .on("get", { args: [p.oneOf(undefined)], returns: "undefined" });
  t.strictSame([p.fake(model).get(), p.fake(model).get(undefined)], ["omitted", "undefined"]);
});

t.test("only the listed methods are async, and ensures is skipped", async (t) => {
  const double = p.fake(
    p
      .model({ async: ["load"] })
      .on("load", { returns: 1, ensures: () => false })
      .on("peek", { returns: 2 }),
  );
  t.strictSame([double.load() instanceof Promise, await double.load(), double.peek()], [true, 1, 2]);
});

t.test("recognisers give their examples, and nested ids are made", async (t) => {
  const returns = {
    user: { id: p.fresh((n) => `u${n}`), age: p.int({ min: 18 }), nick: p.optional(p.text()) },
    keys: [p.fresh(Number)],
  };
  t.strictSame(p.fake(p.model().on("join", { returns })).join(), { user: { id: "u1", age: 18 }, keys: [2] });
});

t.test("callers cannot reach into the state", async (t) => {
  const model = p
    .model()
    .state(() => ({ list: [] }))
    .on("put", { args: [p.array(p.int())], update: (s, [list]) => (s.list = list) })
    .on("get", { returns: (s) => s.list });
  const [double, mine] = [p.fake(model), [1]];
  double.put(mine);
  mine.push(2);
  double.get().push(3);
  t.strictSame(double.get(), [1]);
});

t.test("collaborating fakes share one state, its ids and its invariants", async (t) => {
  const teller = p.fake(bank);
  const state = p.stateOf(bank, teller);
  const auditor = p.fake(p.model().on("count", { returns: (s) => s.accounts.size }), { state });
  t.strictSame(
    [await teller.open(1), await p.fake(bank, { state }).open(1), auditor.count()],
    ["account-1", "account-2", 2],
  );
  state.accounts.set("bad", -1);
  await t.rejects(teller.open(1), { name: "ModelError", message: /breaking invariant "solvent"/ });
});
