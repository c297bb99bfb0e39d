import assert from "node:assert/strict";
import { expect } from "chai";
import t from "tap";
import * as p from "../../src/pretense/index.js";
import { Bank, bank, callsOf, counterexample, QUIET, rejection, withoutIds } from "./bank.js";

t.test("a correct system passes, with a count for each transition", async (t) => {
  const report = await p.fuzz(bank, () => new Bank(), { ...QUIET, runs: 10, steps: 20 });
  t.strictSame(
    { ...report, transitions: Object.keys(report.transitions) },
    {
      name: "bank",
      seed: 1,
      runs: 10,
      steps: 200,
      transitions: ["open", "withdraw", "overdraw", "balance"],
      states: { distinct: report.states.distinct, stillComing: true },
      replays: { ran: [], stale: [] },
    },
  );
  t.equal(
    Object.values(report.transitions).reduce((a, b) => a + b),
    200,
  );
  t.strictSame(
    await p.fuzz(bank, () => new Bank(), { ...QUIET, runs: 10, steps: 20 }),
    report,
    "the seed decides",
  );
  t.notSame(
    await p
      .fuzz(bank, () => new Bank(), { ...QUIET, runs: 10, steps: 20, seed: 2 ** 32 + 1 })
      .then((r) => r.transitions),
    report.transitions,
  );
});

t.test("the report has the steps, the contrast, the state and the seed", async (t) => {
  const error = await counterexample(p.fuzz(bank, () => new Bank("one-over"), QUIET));
  t.equal(
    withoutIds(error.message).replace(/from \d+ steps/, "from N steps"),
    `bank: transition "overdraw" does not throw
  1. result1 = open(0)  returns 'ID'
  2. withdraw(result1, 1)  <- fails here
expected: throws Overdrawn
actual:   returns undefined
state:    { accounts: PretenseMap(1) [Map] { 'ID' => 0 } } (before the last step)
seed:     1 (run 1, shrunk from N steps)`,
  );
  t.strictSame(
    [error.code, error.expected, error.actual, error.seed, error.transition],
    ["ERR_ASSERTION", "throws Overdrawn", "returns undefined", 1, "overdraw"],
  );
});

t.test("the wrong error, a repeated id and a crash are counterexamples", async (t) => {
  const wrong = await counterexample(p.fuzz(bank, () => new Bank("wrong-error"), QUIET));
  t.strictSame([wrong.actual, wrong.cause.constructor], ["throws RangeError: no", RangeError]);
  const twice = await counterexample(p.fuzz(bank, () => new Bank("same-id"), QUIET));
  t.strictSame([callsOf(twice), twice.actual], ["open(0) open(0)", "'only', which step 1 gave already"]);
  const refuses = p.model().on("go", { raises: () => new Error("refused") });
  await t.resolves(p.fuzz(refuses, () => ({ go: () => Promise.reject(new Error("other words")) }), QUIET));
  const crash = await counterexample(p.fuzz(refuses, () => ({ go: (missing) => missing.field }), QUIET));
  t.match(crash.actual, /^throws TypeError/);
  const coded = p.model().on("go", { raises: Object.assign(new Error(), { code: "A" }) });
  await counterexample(
    p.fuzz(coded, () => ({ go: () => Promise.reject(Object.assign(new Error(), { code: "B" })) }), QUIET),
  );
});

t.test("keepGoing reports each different failure", async (t) => {
  const error = await counterexample(
    p.fuzz(bank, () => new Bank("wrong-error", "same-id"), { ...QUIET, keepGoing: true }),
  );
  t.strictSame([error, ...error.others].map(callsOf).sort(), ["open(0) open(0)", "open(0) overdraw(only,1)"]);
  t.equal(error.message.match(/^bank: /gm).length, 2);
});

t.test("results are compared deeply, with recognisers anywhere", async (t) => {
  class Row {
    id = 1;
  }
  const cases = [
    [{ a: [1, p.int()] }, { a: [1, 5] }, true],
    [{ a: [1, p.int()] }, { a: [1, "5"] }, false],
    [{ a: p.optional(p.int()) }, {}, true],
    [{ a: undefined }, {}, false],
    [{}, { extra: 1 }, false],
    [{}, [], false],
    [{}, new Map([[1, 1]]), false],
    [[], {}, false],
    [{ id: 1 }, new Row(), true],
    [new p.PretenseSet([1]), new Set([1]), true],
    [new Map([[1, 2]]), new Map([[1, 3]]), false],
    [new Date(1), new Date(2), false],
    [NaN, NaN, true],
    [undefined, null, false],
    [0, false, false],
    [p.fresh(String, { reusable: true }), undefined, false],
    [p.fresh(String, { reusable: true, within: p.text(/\d+/) }), "x", false],
    [p.fresh(String, { reusable: true }), "x", true],
  ];
  for (const [returns, actual, passes] of cases) {
    const run = p.fuzz(p.model().on("get", { returns }), () => ({ get: () => actual }), {
      ...QUIET,
      runs: 1,
    });
    t.equal(
      await run.then(
        () => true,
        (error) => error.name,
      ),
      passes || "Counterexample",
    );
  }
});

t.test("the system cannot change the model's values, nor the model the trace", async (t) => {
  const model = p
    .model()
    .state(() => ({ items: [] }))
    .on("keep", { args: [p.array(p.int(), { minLength: 1 })], update: (s, [items]) => (s.items = items) })
    .on("read", { returns: (s) => s.items });
  const create = (kept = []) => ({ keep: (items) => void (kept = items).fill(7), read: () => kept });
  t.equal(callsOf(await counterexample(p.fuzz(model, () => create(), QUIET))), "keep([0]) read()");
});

t.test("an object that the system makes up is passed back as itself", async (t) => {
  const model = p
    .model()
    .state(() => new Set())
    .on("open", { returns: p.fresh(() => ({})), update: (s, _, handle) => s.add(handle) })
    .on("use", { args: [(s) => p.keyOf(s)], returns: true });
  const create = (limit, known = []) => ({
    open: () => known[known.push({}) - 1],
    use: (handle) => known.slice(0, limit).includes(handle),
  });
  await t.resolves(p.fuzz(model, () => create(Infinity), QUIET));
  t.match(
    (await counterexample(p.fuzz(model, () => create(1), QUIET))).message,
    /2\. result2 = open\(\).*\n {2}3\. use\(result2\)/,
  );
});

t.test("an omitted argument is not passed", async (t) => {
  const seen = new Set();
  const model = p.model().on("call", { args: [p.optional(p.oneOf(undefined)), p.optional(p.oneOf(1))] });
  await p.fuzz(model, () => ({ call: (...args) => seen.add(JSON.stringify(args)) }), QUIET);
  t.strictSame([...seen].sort(), ["[]", "[null,1]", "[null]"]);
});

t.test("each sequence has a fresh system, torn down whatever happens", async (t) => {
  for (const [model, bugs] of [
    [bank, []],
    [bank, ["forgets"]],
    [bank.invariant("typo", (s) => s.accounts.size < 2 || s.nothing.size), []],
  ]) {
    const open = new Set();
    const create = () => {
      assert.equal(open.size, 0);
      return [...open.add(new Bank(...bugs))][0];
    };
    const outcome = await p
      .fuzz(model, create, { ...QUIET, teardown: async (system) => open.delete(system) })
      .catch((error) => error);
    t.notMatch(outcome.message ?? "", /creating/);
    t.equal(open.size, 0);
  }
  let disposed = 0;
  await p.fuzz(p.model().on("go", {}), () => ({ go() {}, [Symbol.dispose]: () => disposed++ }), {
    ...QUIET,
    runs: 3,
  });
  t.equal(disposed, 3);
});

t.test("ensures and invariants see the real system and its collaborators", async (t) => {
  const create = () => {
    const outbox = [];
    const system = {
      send: (to) => void (to !== 3 && outbox.push(to)),
      count: async () => (outbox.length > 1 ? JSON.parse("{") : outbox.length),
    };
    return p.withCollaborators(system, { outbox });
  };
  const sends = (ensures) => p.model().on("send", { args: [p.int({ min: 0, max: 5 })], ensures });
  const checks = [
    (_s, [to], _result, _system, { outbox }) => outbox.at(-1) === to,
    async (_s, [to], _result, _system, { outbox }) => assert.equal(outbox.at(-1), to),
    (_s, [to], _result, _system, { outbox }) => void expect(outbox.at(-1)).to.equal(to),
  ];
  for (const ensures of checks)
    t.equal(callsOf(await counterexample(p.fuzz(sends(ensures), create, QUIET))), "send(3)");
  const counted = sends(() => true).invariant("countable", async (_, system) => (await system.count()) >= 0);
  const error = await counterexample(p.fuzz(counted, create, QUIET));
  t.equal(callsOf(error), "send(0) send(0)");
  t.match(error.message, /invariant "countable" does not hold[^]*actual: {3}SyntaxError/);
});

t.test("a seeding transition reaches the system through a fake that shares the state", async (t) => {
  const base = p.model().state(() => ({ prices: new p.PretenseMap() }));
  const catalogue = base.on("price", {
    args: [(s) => p.keyOf(s.prices)],
    returns: (s, [item]) => s.prices.get(item),
  });
  const till = base
    .given("a price", {
      args: [p.oneOf("tea", "jam"), p.int({ min: 1, max: 9 })],
      update: (s, [item, price]) => s.prices.set(item, price),
    })
    .on("ring", { args: [(s) => p.keyOf(s.prices)], returns: (s, [item]) => s.prices.get(item) });
  const create = ({ state }, cache = {}) => ({
    ring: (item) => (cache[item] ??= p.fake(catalogue, { state }).price(item)),
  });
  const error = await counterexample(p.fuzz(till, create, QUIET));
  t.equal(callsOf(error), "a price(tea,1) ring(tea) a price(tea,2) ring(tea)");
  const strays = await counterexample(
    p.fuzz(till, ({ state }) => ({ ring: () => p.fake(catalogue, { state }).price("?") }), QUIET),
  );
  t.match(strays.actual, /NoMatchingTransitionError/, "misusing a collaborator is the system's fault");
});

t.test("a mistake in the model is never an assertion", async (t) => {
  const fails = () => assert.fail("typo");
  const go = (transition) => p.model().on("go", transition);
  const system = () => ({ go: () => 1 });
  const mistakes = [
    [go({ requires: fails }), /requires of transition "go" threw/],
    [go({ requires: () => 1 }), /must return true or false, not 1/],
    [go({ args: [fails] }), /args of transition "go" threw/],
    [go({ args: [() => 3] }), /must give a domain/],
    [go({ args: [p.int().filter(fails)] }), /args of transition "go" threw/],
    [go({ args: [p.unspecified("the amount")] }), /the amount was left unspecified/],
    [go({ returns: p.unspecified() }), /returns of transition "go": a domain was left unspecified/],
    [go({ returns: fails }), /returns of transition "go" threw/],
    [go({ returns: async () => 1 }), /returned a promise/],
    [go({ raises: () => "text" }), /must give an error/],
    [go({ update: fails }), /update of transition "go" threw[^]*seed 1, last steps:\n {2}1\. go\(\)/],
    [go({ ensures: (s) => s.no.such }), /ensures of transition "go" threw TypeError/],
    [go({ ensures: () => [] }), /must return true, false or nothing, not \[\]/],
    [go({}).invariant("never", (_state) => false), /the initial state already breaks invariant "never"/],
    [go({ returns: 2 }).on("go", { returns: 1 }), /go\(\) is accepted by "go" and "go#2"/],
    [p.model().on("og", {}), /the system has no method "og"/],
    [
      p
        .model()
        .state(() => 0)
        .on("go", {}),
      /must make a new object/,
    ],
    [
      p
        .model()
        .state(() => fails)
        .on("go", {}),
      /must make a new object/,
    ],
    [
      p
        .model()
        .state(() => t)
        .on("go", {}),
      /must make a new object/,
    ],
    [p.model(), /no step called the system/],
    [go({ requires: () => false }), /no step called the system/],
    [p.model().given("idle", { update() {} }), /no step called the system/],
    [
      go({}).on("go", { name: "rare", args: [p.oneOf()] }),
      /"rare" never ran in 100 runs \(seed 1\)[^]*ran: go 5000, rare 0/,
    ],
    [go({}), /zero steps prove nothing/, system, { steps: 0 }],
    [go({}), /unknown key "run"/, system, { run: 3 }],
    [go({}), /creating the system threw AssertionError/, fails],
    [go({}), /needs a function that makes a fresh system/, system()],
    [go({}), /teardown threw AssertionError/, system, { teardown: fails }],
    [{}, /expected a model/],
  ];
  for (const [model, message, create = system, options] of mistakes) {
    const error = await rejection(p.fuzz(model, create, { ...QUIET, ...options }));
    t.match(error.message, message);
    t.ok(error instanceof p.ModelError && error.code === undefined && !error.name.includes("Assertion"));
  }
});

t.test("a broken invariant is the system's fault only if the system had a hand in it", async (t) => {
  const poor = bank.invariant("poor", (s) => [...s.accounts.values()].every((n) => n < 10));
  await t.rejects(
    p.fuzz(poor, () => new Bank(), QUIET),
    {
      name: "ModelError",
      message: /the model breaks its own invariant "poor"[^]*1\. open\(10\)$/,
    },
  );
  const tidy = bank.invariant("short ids", (s) => [...s.accounts.keys()].every((id) => id.length < 20));
  t.equal(callsOf(await counterexample(p.fuzz(tidy, () => new Bank(), QUIET))), "open(0)");

  const base = p.model().state(() => ({ orders: 0, mails: 0 }));
  const mailer = base.on("send", { update: (s) => s.mails++ });
  const shop = base.on("order", { update: (s) => s.orders++ }).invariant("told", (s) => s.mails === s.orders);
  const create = ({ state }) => ({ order: () => state.orders === 1 || p.fake(mailer, { state }).send() });
  t.equal(callsOf(await counterexample(p.fuzz(shop, create, QUIET))), "order() order()");
});

t.test("a definition that cannot be meant is refused at once", async (t) => {
  const refused = [
    [() => p.model().on("go", { returns: 1, raises: Error }), /both returns and raises/],
    [() => p.model().on("go", { return: 1 }), /unknown key "return"/],
    [() => p.model().on("go", { args: [1] }), /oneOf\(value\)/],
    [() => p.model().on("go", { raises: undefined }), /needs as raises/],
    [() => p.model().on("go", { weight: 0 }), /weight above 0/],
    [() => p.model().on("go", {}).on("stop", { name: "go" }), /two transitions are named "go"/],
    [() => p.model().given("x", { returns: 1 }), /unknown key "returns"/],
    [
      () =>
        p
          .model()
          .on("go", {})
          .state(() => ({})),
      /must come before/,
    ],
  ];
  for (const [define, message] of refused) t.throws(define, { name: "ModelError", message });
});

t.test("a transition that is rarely chosen still runs", async (t) => {
  const model = p.model().on("go", {}).on("go", { name: "rare", weight: 1e-9 });
  const timesRun = async (guided) =>
    (await p.fuzz(model, () => ({ go() {} }), { ...QUIET, runs: 2, guided })).transitions.rare;
  t.equal(await timesRun(false), 1);
  t.ok((await timesRun(true)) >= 1);
});

t.test("the harness's hook hears of each step first, and its seed wins", async (t) => {
  const heard = [];
  const key = Symbol.for("msdmd.pretense");
  globalThis[key] = { seed: 42, sequence: (label) => heard.push(label), step: (step) => heard.push(step) };
  t.teardown(() => delete globalThis[key]);
  const model = p.model({ name: "door" }).on("open", { args: [p.oneOf("hunter2")] });
  const run = p.witness(model, () => ({ open: () => heard.push("called") }), {
    ...QUIET,
    runs: 1,
    steps: 1,
    secrets: ["hunter2"],
  });
  t.ok((await run())[Symbol.for("msdmd.pretense.report")]);
  t.strictSame(heard, [
    "door, seed 42, run 1",
    "set-up",
    "door, seed 42, run 1",
    "open('[secret 1]')",
    "called",
    "teardown",
    "",
  ]);
});

t.test("a scenario runs chosen steps under the model's judgement", async (t) => {
  const steps = async (step) => step("overdraw", await step("open", 5000), 5001);
  await t.resolves(p.witness(bank, () => new Bank()).scenario(steps));
  t.equal(
    callsOf(await counterexample(p.witness(bank, () => new Bank("one-over")).scenario(steps))),
    "open(5000) overdraw(ID,5001)",
  );
  const { scenario } = p.witness(bank, () => new Bank());
  await t.rejects(
    scenario(async (step) => step("open", -1)),
    /does not accept open\(-1\)/,
  );
  await t.rejects(
    scenario(async () => {}),
    /took no step/,
  );
  await t.rejects(
    scenario(async (step) => void step("open", 1)),
    /was not awaited/,
  );
});
