import { readFileSync, writeFileSync } from "node:fs";
import t from "tap";
import * as p from "../../src/pretense/index.js";
import { Project } from "../support/project.js";
import { Bank, bank, Overdrawn, rejection } from "./bank.js";
import { schemaErrors } from "../support/schemas.js";

class Counter {
  #count = 0;
  add() {
    return ++this.#count;
  }
  later() {
    return Promise.resolve(++this.#count);
  }
  get count() {
    return this.#count;
  }
}

function fails(call) {
  try {
    call();
    return false;
  } catch (error) {
    return error instanceof p.InjectedFault;
  }
}

t.test("a fault before the call has no effect; a lost acknowledgement has", async (t) => {
  for (const real of [new Bank(), p.fake(bank)]) {
    const flaky = p.withFaults(real, {
      seed: 1,
      rules: [
        { method: "withdraw", fault: "fail-before", calls: [1] },
        { method: "withdraw", fault: "lost-ack", calls: [2, 3], error: () => new RangeError("timed out") },
      ],
    });
    const id = await flaky.open(10);
    await t.rejects(flaky.withdraw(id, 1), p.InjectedFault);
    t.equal(await flaky.balance(id), 10);
    await t.rejects(flaky.withdraw(id, 1), RangeError);
    t.equal(await flaky.balance(id), 9);
    t.ok(
      (await rejection(flaky.withdraw(id, 99))) instanceof Overdrawn,
      "a call that fails by itself keeps its own error",
    );
    t.strictSame(p.faultReport(flaky).events, [
      { rule: "withdraw fail-before", method: "withdraw", call: 1 },
      { rule: "withdraw lost-ack", method: "withdraw", call: 2 },
    ]);
  }
});

t.test("synchronous methods throw, and promised ones reject", async (t) => {
  const rules = [
    { method: "add", fault: "lost-ack" },
    { method: "later", fault: "fail-before" },
  ];
  const flaky = p.withFaults(Object.freeze(new Counter()), { seed: 1, rules, async: ["later"] });
  t.strictSame([fails(() => flaky.add()), flaky.count, flaky instanceof Counter], [true, 1, true]);
  await t.rejects(flaky.later(), p.InjectedFault);
});

t.test("a delay lets a later call overtake", async (t) => {
  const slow = p.withFaults(new Counter(), {
    seed: 1,
    async: ["later"],
    rules: [{ method: "later", fault: "delay", ms: 5, calls: [1] }],
  });
  t.strictSame(await Promise.all([slow.later(), slow.later()]), [2, 1]);
  t.strictSame(p.faultReport(slow).triggered, ["later delay"]);
});

t.test("decisions follow the seed, and no other method's calls shift them", async (t) => {
  const decisions = (seed, noise) => {
    const rules = ["a", "b"].map((method) => ({ method, fault: "fail-before", probability: 0.3 }));
    const flaky = p.withFaults({ a() {}, b() {} }, { seed, rules });
    return Array.from({ length: 1000 }, (_, call) => {
      for (let extra = 0; extra < (call % 3) * noise; extra++) fails(flaky.b);
      return fails(flaky.a);
    });
  };
  t.strictSame(decisions(1, 1), decisions(1, 0));
  t.notSame(decisions(2, 0), decisions(1, 0));
  t.equal(Math.round(decisions(1, 0).filter(Boolean).length / 100), 3);
});

t.test("the report sets the rules selected against those triggered", async (t) => {
  const rules = ["a", "b", "c"].map((method) => ({ name: method, method, fault: "fail-before" }));
  const reports = Array.from({ length: 30 }, (_, seed) => {
    const flaky = p.withFaults({ a() {}, b() {}, c() {} }, { seed, rules, select: 2 });
    fails(flaky.a);
    const { selected, triggered } = p.faultReport(flaky);
    return `${selected} / ${triggered}`;
  });
  t.strictSame([...new Set(reports)].sort(), ["a,b / a", "a,c / a", "b,c / "]);
});

t.test("a rule that could never apply is refused", async (t) => {
  const add = { method: "add", fault: "lost-ack" };
  const wrong = [
    [{ ...add, method: "ad" }],
    [{ ...add, fault: "lost" }],
    [{ ...add, fault: "delay" }],
    [{ ...add, probability: 30 }],
    [{ ...add, calls: [0] }],
    [{ ...add, chance: 1 }],
    [add, add],
  ];
  for (const rules of wrong) t.throws(() => p.withFaults(new Counter(), { seed: 1, rules }), p.ModelError);
});

async function session(teller) {
  const id = await teller.open(10);
  const refusal = await rejection(teller.withdraw(id, 11));
  return [id, refusal instanceof Overdrawn, refusal.message, refusal.details, await teller.balance(id)];
}

t.test("a recording plays back strictly", async (t) => {
  const file = new Project().path("calls/bank.json");
  const recorder = p.recordCalls(new Bank());
  const live = await session(recorder.object);
  recorder.save(file);
  t.strictSame(schemaErrors("pretense-recording", JSON.parse(readFileSync(file, "utf8"))), []);
  const play = () => p.replayCalls(file, { errors: [Overdrawn] });

  const exact = play();
  t.strictSame(await session(await exact.object), live);
  t.doesNotThrow(exact.finish);
  await t.rejects(
    exact.object.open(10),
    { code: "ERR_ASSERTION", expected: "no more calls", actual: "open(10)" },
    "extra",
  );

  const short = play();
  await short.object.open(10);
  t.throws(
    short.finish,
    { name: "PlaybackMismatchError", expected: /^withdraw\(/, actual: "no more calls" },
    "missing",
  );

  const different = play();
  await t.rejects(different.object.open(11), { expected: "open(10)", actual: "open(11)" }, "different");
  await t.rejects(different.object.open(10), p.PlaybackMismatchError, "nothing is answered after a mismatch");
  t.throws(different.finish, { actual: "open(11)" }, "a mismatch that was caught still fails");
  t.throws(() => play().object.close(), { actual: "close()" }, "a method that was never recorded");

  writeFileSync(file, '{"schemaVersion":1,"calls":[{}]}');
  t.throws(play, /cannot read the recording .*call 1 is not whole/);
});

t.test("properties are recorded; an unfinished call or a live result cannot be", async (t) => {
  const file = new Project().path("calls.json");
  const recorder = p.recordCalls({ size: 3, child: () => new Counter(), slow: async () => 1 });
  t.equal(recorder.object.size, 3);
  recorder.object.child();
  const pending = recorder.object.slow();
  t.throws(() => recorder.save(file), /call 3, to slow, has not ended/);
  await pending;
  recorder.save(file);
  const { object } = p.replayCalls(file);
  t.equal(object.size, 3);
  t.throws(() => object.child(), /which a recording cannot hold/);
});

t.test("secrets are redacted wherever they lie, keys included", async (t) => {
  const file = new Project().path("calls.json");
  const secrets = ["hunter2", "er22", /sk-\w+/];
  const echo = {
    echo: (value) => value,
    fail: () => Promise.reject(new Error("bad hunter2", { cause: "sk-cause" })),
  };
  const sent = {
    hunter2: ["a hunter22 b"],
    "sk-one": 1,
    "sk-two": new Map([["hunter2", Buffer.from("hunter2")]]),
  };
  const recorder = p.recordCalls(echo, { secrets });
  t.equal(recorder.object.echo(sent), sent);
  await rejection(recorder.object.fail(new URL("https://example.invalid/?key=hunter2")));
  recorder.save(file);
  t.notMatch(readFileSync(file, "utf8"), /hunt|er2|sk-/);
  const { object } = p.replayCalls(file, { secrets });
  t.ok("hunter2" in object.echo(sent), "a literal secret comes back");
  t.throws(() => p.recordCalls(echo, { secrets: [undefined] }), /secret 1 is empty/);
});
