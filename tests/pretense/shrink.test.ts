import { randomUUID } from "node:crypto";
import t from "tap";
import * as p from "../../src/pretense/index.js";
import { Bank, bank, callsOf, counterexample, QUIET } from "./bank.js";

const SEEDS = Number(process.env.PRETENSE_SEEDS ?? 4);

/** The different counterexamples that several seeds end at. */
async function minima(model, create) {
  const found = new Set();
  for (let seed = 1; seed <= SEEDS; seed++) {
    found.add(callsOf(await counterexample(p.fuzz(model, create, { ...QUIET, seed, runs: 2000 }))));
  }
  return [...found];
}

t.test("an argument follows the bound that it depends on", async (t) => {
  t.strictSame(await minima(bank, () => new Bank("one-over")), ["open(0) overdraw(ID,1)"]);
});

t.test("a value grows while steps go", async (t) => {
  const model = p
    .model()
    .state(() => ({ sum: 0 }))
    .on("add", {
      args: [p.int({ min: 0, max: 400 })],
      returns: (s, [n]) => s.sum + n,
      update: (s, [n]) => (s.sum += n),
    });
  const create = (sum = 0) => ({ add: (n) => (sum = Math.min(1000, sum + n)) });
  t.strictSame(await minima(model, () => create()), ["add(201) add(400) add(400)"]);
});

t.test("a setting shrinks while steps go", async (t) => {
  const model = p
    .model()
    .state(() => ({ limit: 0, used: 0 }))
    .on("limit", {
      requires: (s) => s.limit === 0,
      args: [p.int({ min: 2, max: 20 })],
      update: (s, [n]) => (s.limit = n),
    })
    .on("take", { requires: (s) => s.limit > 0, returns: (s) => s.used < s.limit, update: (s) => s.used++ });
  const create = (limit = 0, used = 0) => ({ limit: (n) => (limit = n), take: () => used++ <= limit });
  t.strictSame(await minima(model, () => create()), ["limit(2) take() take() take()"]);
});

t.test("many small steps become one of another transition", async (t) => {
  const model = p
    .model()
    .state(() => ({ n: 0 }))
    .on("tick", { weight: 30, update: (s) => s.n++ })
    .on("skip", { args: [p.int({ min: 1, max: 10 })], update: (s, [n]) => (s.n += n) })
    .on("read", { weight: 5, returns: (s) => s.n });
  const create = (n = 0) => ({ tick: () => n++, skip: (by) => (n += by), read: () => n % 8 });
  t.strictSame(await minima(model, () => create()), ["skip(8) read()"]);
});

t.test("numbers that must be equal shrink together", async (t) => {
  const model = p
    .model()
    .state(() => ({ now: 0, ends: new Map() }))
    .on("set", {
      args: [p.text(/[a-z]{1,4}/), p.int({ min: 1, max: 50 })],
      update: (s, [key, life]) => s.ends.set(key, s.now + life),
    })
    .on("wait", { args: [p.int({ min: 1, max: 50 })], update: (s, [time]) => (s.now += time) })
    .on("has", { args: [(s) => p.keyOf(s.ends)], returns: (s, [key]) => s.now < s.ends.get(key) });
  const create = (now = 0, ends = new Map()) => ({
    set: (key, life) => ends.set(key, now + life),
    wait: (time) => (now += time),
    has: (key) => now <= ends.get(key),
  });
  t.strictSame(await minima(model, () => create()), ["set(a,1) wait(1) has(a)"]);
});

t.test("ids in lists of records flow into subsets", async (t) => {
  const model = p
    .model()
    .state(() => ({ ids: new p.PretenseSet() }))
    .on("create", {
      args: [p.int({ min: 1, max: 3 })],
      returns: (_, [count]) => ({
        items: Array.from({ length: count }, () => ({ id: p.fresh((n) => `id-${n}`) })),
      }),
      update: (s, _, { items }) => items.forEach(({ id }) => s.ids.add(id)),
    })
    .on("remove", {
      args: [(s) => s.ids.subset()],
      returns: (_, [ids]) => ids.length,
      update: (s, [ids]) => ids.forEach((id) => s.ids.delete(id)),
    });
  const create = () => ({
    create: (count) => ({ items: Array.from({ length: count }, () => ({ id: randomUUID() })) }),
    remove: (ids) => Math.min(ids.length, 4),
  });
  t.strictSame(await minima(model, create), ["create(2) create(3) remove([ID,ID,ID,ID,ID])"]);
});

t.test("a near miss of a random id stays one", async (t) => {
  const model = p
    .model()
    .state(() => ({ tokens: new p.PretenseSet() }))
    .on("issue", { returns: p.fresh((n) => `token-${n}`), update: (s, _, token) => s.tokens.add(token) })
    .on("accepts", { args: [(s) => s.tokens.nonMember(p.text())], returns: false });
  const create = (tokens = new Set()) => ({
    issue: () => [...tokens.add(randomUUID())].at(-1),
    accepts: (token) => tokens.has(token.trim()),
  });
  t.strictSame(await minima(model, () => create()), ["issue() accepts(ID )"]);
});

t.test("a key and its removal shrink together, inside records", async (t) => {
  const NAME = p.text(/[a-z]{2,9}/);
  const model = p
    .model()
    .state(() => ({ names: new p.PretenseSet() }))
    .on("join", {
      args: [
        (s) => p.record({ name: s.names.nonMember(NAME), age: p.optional(p.int({ min: 18, max: 99 })) }),
      ],
      returns: true,
      update: (s, [{ name }]) => s.names.add(name),
    })
    .on("leave", { args: [(s) => s.names.member()], update: (s, [name]) => s.names.delete(name) });
  const create = (names = new Set()) => ({
    join: ({ name }) => !names.has(name) && !!names.add(name),
    leave() {},
  });
  t.strictSame(await minima(model, () => create()), ["join({name:aa}) leave(aa) join({name:aa})"]);
});

t.test("a structure between made-up things is reduced to the fewest of them", async (t) => {
  const reaches = (parents, from, to) =>
    from !== undefined && (from === to || reaches(parents, parents.get(from), to));
  const model = p
    .model()
    .state(() => new Map())
    .on("node", { returns: p.fresh((n) => `node-${n}`), update: (s, _, id) => s.set(id, undefined) })
    .on("attach", {
      args: [(s) => p.keyOf(s), (s) => p.keyOf(s)],
      returns: (s, [child, parent]) => !reaches(s, parent, child),
      update: (s, [child, parent], done) => done && s.set(child, parent),
    });
  const create = (parents = new Map()) => ({
    node: randomUUID,
    attach: (child, parent) =>
      child !== parent && parents.get(parent) !== child && !!parents.set(child, parent),
  });
  t.strictSame(await minima(model, () => create()), [
    "node() node() node() attach(ID,ID) attach(ID,ID) attach(ID,ID)",
  ]);
});

t.test("a custom domain shrinks by its own candidates", async (t) => {
  const even = p.custom({
    example: 0,
    contains: (n) => Number.isInteger(n) && n % 2 === 0,
    draw: (random) => 2 * random.integer(0, 50),
    smaller: (n) => [n - 2],
  });
  const model = p.model().on("ok", { args: [even], returns: true });
  t.strictSame(await minima(model, () => ({ ok: (n) => n < 21 })), ["ok(22)"]);
});

t.test("a failure never shrinks into a different one", async (t) => {
  const model = p.model().on("run", { args: [p.int({ min: 0, max: 1e6 }).sample(5000, 1e6)], returns: 0 });
  const run = (n) => (n > 7000 ? 1 : n < 6000 ? JSON.parse("{") : 0);
  const error = await counterexample(p.fuzz(model, () => ({ run }), { ...QUIET, seed: 3, keepGoing: true }));
  t.strictSame([error, ...error.others].map(callsOf).sort(), ["run(5000)", "run(7001)"]);
});

t.test("a failure that does not repeat, or takes too long to shrink, is still reported", async (t) => {
  let calls = 0;
  const model = p.model().on("next", { returns: true });
  const once = await counterexample(p.fuzz(model, () => ({ next: () => ++calls !== 3 }), QUIET));
  t.equal(callsOf(once), "next() next() next()");
  t.match(once.message, "not shrunk: the same steps did not fail again");
  const hurried = await counterexample(
    p.fuzz(bank, () => new Bank("forgets"), { ...QUIET, shrinkSeconds: 0 }),
  );
  t.match(hurried.message, "until time ran out");
});
