import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import t from "tap";
import * as p from "../../src/pretense/index.js";
import { CHECKOUT, Project, userEnvironment } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";
import { account, createAccount } from "./account.js";
import { Bank, bank, callsOf, counterexample, QUIET } from "./bank.js";
import { counter, createCounter, lock, Store } from "./counter.js";

const LANES = { ...QUIET, concurrency: 3, runs: 15, steps: 20, deadlockSeconds: 0.05 };

t.test("a race shrinks, prints as lanes, and repeats exactly", async (t) => {
  const hunt = () => counterexample(p.fuzz(counter, createCounter(false), LANES));
  const error = await hunt();
  t.strictSame(
    [error.kind, callsOf(error), error.expected, error.actual],
    ["race", "next() next()", "returns 2", "returns 1"],
  );
  t.match(
    error.message,
    /^counter: no order.*\n +lane \d +\| lane \d\n[^]*Store\.get\(\) returns 0[^]*Store\.get\(\) returns 0/,
  );
  t.equal((await hunt()).message, error.message);
});

t.test("a system behind a lock passes, with its runs counted", async (t) => {
  const { overlaps } = await p.fuzz(counter, createCounter(true), LANES);
  t.strictSame(overlaps, { lanes: 3, conclusive: 15, inconclusive: 0 });
  t.equal((await p.fuzz(counter, createCounter(false), { ...QUIET, runs: 2 })).overlaps, undefined);
});

t.test("a race needs no scheduled collaborator", async (t) => {
  const create = () => createCounter(false)({ scheduled: (store) => store });
  t.equal(callsOf(await counterexample(p.fuzz(counter, create, LANES))), "next() next()");
});

t.test("made-up ids and sibling transitions are judged in every order", async (t) => {
  const { overlaps } = await p.fuzz(bank, ({ scheduled }) => scheduled(new Bank()), LANES);
  t.equal(overlaps.inconclusive, 0);
  const plain = await counterexample(p.fuzz(bank, ({ scheduled }) => scheduled(new Bank("forgets")), LANES));
  t.strictSame(
    [plain.kind, plain.steps.length],
    ["sequence", 3],
    "a bug that needs no overlap is shown without",
  );
});

t.test("real-time order counts: a call that has returned comes first", async (t) => {
  const register = p
    .model()
    .state(() => ({ value: 0 }))
    .on("write", { args: [p.oneOf(1, 2)], update: (s, [value]) => (s.value = value) })
    .on("read", { returns: (s) => s.value });
  const create = ({ scheduled }, store = scheduled(new Store()), value = 0) => ({
    write: async (next) => void store.get().then(() => (value = next)),
    read: async () => value,
  });
  t.equal(callsOf(await counterexample(p.fuzz(register, create, LANES))), "write(1) read()");
});

t.test("a race is saved, runs first, and passes once it is fixed", async (t) => {
  const options = { ...LANES, replays: new Project().path("replays") };
  const { replay } = await counterexample(p.fuzz(counter, createCounter(false), options));
  const stored = JSON.parse(readFileSync(replay, "utf8"));
  t.strictSame([stored.schemaVersion, schemaErrors("replay", stored)], [2, []]);
  for (const concurrency of [1, 3]) {
    const again = await counterexample(
      p.fuzz(counter, createCounter(false), { ...options, seed: 9, concurrency }),
    );
    t.match(again.message, /lane 2[^]*from a saved replay/);
  }
  t.strictSame((await p.fuzz(counter, createCounter(true), options)).replays, { ran: [replay], stale: [] });
});

t.test("a race becomes a test that fails on the bug and passes after the fix", async (t) => {
  const url = (file) => JSON.stringify(pathToFileURL(join(CHECKOUT, file)).href);
  const error = await counterexample(p.fuzz(counter, createCounter(false), LANES));
  const imports = `import { counter, createCounter } from ${url("tests/pretense/counter.ts")};
import { witness } from ${url("src/pretense/index.ts")};`;
  const witness = 'witness(counter, createCounter(process.env.LOCKS === "true"), { concurrency: 2 })';
  const project = new Project({ "race.test.mjs": p.toTest(error, { imports, witness }) });
  const endOf = (locks) => {
    const options = {
      cwd: CHECKOUT,
      env: userEnvironment({ LOCKS: String(locks) }),
      encoding: "utf8",
    } as const;
    const { status, stdout } = spawnSync(
      process.execPath,
      ["--import", "tsx", project.path("race.test.mjs")],
      options,
    );
    return [status, stdout.includes("expected: returns 2")];
  };
  t.strictSame(
    [endOf(false), endOf(true)],
    [
      [1, true],
      [0, false],
    ],
  );
  t.throws(() => p.toTest(error, { imports, system: "x" }), /give toTest a witness/);
});

t.test("a deadlock says who waits, even where teardown hangs too", async (t) => {
  const doors = p.model({ name: "doors" }).on("pass", { args: [p.oneOf("ab", "ba")] });
  const create = ({ scheduled }) => {
    const held = { a: lock(), b: lock() };
    const locks = scheduled({ acquire: async (name) => held[name]() });
    const pass = async ([first, second]) => {
      for (const release of [await locks.acquire(first), await locks.acquire(second)]) release();
    };
    return { pass, [Symbol.asyncDispose]: () => pass("ab") };
  };
  const error = await counterexample(p.fuzz(doors, create, LANES));
  t.strictSame([error.kind, error.steps.length], ["deadlock", 2]);
  t.match(error.actual, /pass\('ab'\), waits in lane \d for acquire\('b'\)/);
  t.match(error.actual, /pass\('ba'\), waits in lane \d for acquire\('a'\)/);
});

t.test("a call that is only slow is no deadlock", async (t) => {
  const options = { ...LANES, runs: 1, steps: 3, deadlockSeconds: 0.1 };
  await t.resolves(p.fuzz(p.model().on("go", {}), () => ({ go: () => sleep(300) }), options));
});

t.test("an order that the model says nothing about is inconclusive", async (t) => {
  const files = p
    .model()
    .state(() => new Set())
    .on("open", { returns: p.fresh(String), update: (s, _, id) => s.add(id) })
    .on("close", { args: [(s) => p.keyOf(s)], update: (s, [id]) => s.delete(id) });
  for (const refuse of [() => Promise.reject(new Error("closed")), () => new Promise(() => {})]) {
    const create = ({ scheduled }, open = new Set()) =>
      scheduled({
        open: async (id = randomUUID()) => (open.add(id), id),
        close: async (id) => (open.delete(id) ? undefined : refuse()),
      });
    const { overlaps } = await p.fuzz(files, create, LANES);
    t.ok(overlaps.conclusive > 0 && overlaps.inconclusive > 0, JSON.stringify(overlaps));
  }
  const once = p
    .model()
    .state(() => ({ used: false }))
    .on("use", { requires: (s) => !s.used, update: (s) => (s.used = true) });
  await t.rejects(
    p.fuzz(once, () => ({ async use() {} }), LANES),
    {
      name: "ModelError",
      message: /runs in which calls overlapped were inconclusive/,
    },
  );
});

t.test("a state that is only unknown breaks no invariant", async (t) => {
  const agreeing = account.invariant("agrees", (s, system) => s.balance === system.balance);
  const { overlaps } = await p.fuzz(agreeing, createAccount(false), { ...QUIET, concurrency: 2 });
  t.ok(overlaps.inconclusive > 0, JSON.stringify(overlaps));
});

t.test("scheduled composes with faults, either way round", async (t) => {
  const plan = { seed: 1, rules: [{ method: "get", fault: "delay", ms: 1, calls: [1] }] } as const;
  for (const wrap of [
    (scheduled, store) => scheduled(p.withFaults(store, plan)),
    (scheduled, store) => p.withFaults(scheduled(store), plan),
  ]) {
    let latest;
    const create = ({ scheduled }) =>
      createCounter(false)({ scheduled: (store) => (latest = wrap(scheduled, store)) });
    const options = { ...LANES, shrinkSeconds: 0 };
    const first = await counterexample(p.fuzz(counter, create, options));
    t.equal((await counterexample(p.fuzz(counter, create, options))).message, first.message);
    t.strictSame(p.faultReport(latest).triggered, ["get delay"]);
  }
});

t.test("what cannot be judged is refused", async (t) => {
  for (const [create, options, message] of [
    [createCounter(true), { concurrency: 0 }, /concurrency must be a whole number from 1 to 16, not 0/],
    [createCounter(true), { steps: 1 }, /steps must be 2 or more/],
    [({ state }) => p.fake(counter, { state }), {}, /cannot take `state`/],
    [({ scheduled }) => scheduled(3), {}, /scheduled needs an object or a function/],
  ])
    await t.rejects(p.fuzz(counter, create, { ...LANES, ...options }), { name: "ModelError", message });
});
