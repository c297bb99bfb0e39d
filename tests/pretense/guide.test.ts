import t from "tap";
import * as p from "../../src/pretense/index.js";
import { Bank, bank, counterexample, QUIET } from "./bank.js";

const SECRET = [3, 6, 1, 7, 4, 2, 5];
const digit = p.int({ min: 0, max: 7 });
const advanced = (stage, value) => (value === SECRET[stage] ? stage + 1 : 0);

function door() {
  return {
    stage: 0,
    send(value) {
      if ((this.stage = advanced(this.stage, value)) === SECRET.length) throw new Error("open");
    },
  };
}

t.test("a handshake is found beside a counter that makes every state new", async (t) => {
  const model = p
    .model()
    .state(() => ({ stage: 0, log: [] }))
    .on("send", {
      args: [digit],
      update: (s, [value]) => (s.log.push(value), (s.stage = advanced(s.stage, value))),
    });
  const { steps } = await counterexample(p.fuzz(model, door, QUIET));
  t.strictSame(
    steps.map(({ args }) => args[0]),
    SECRET,
  );
  await t.resolves(p.fuzz(model, door, { ...QUIET, guided: false }));
});

t.test("observe shows the search progress that only the system knows of", async (t) => {
  const blind = p.model().on("send", { args: [digit] });
  const options = { ...QUIET, shrinkSeconds: 0 };
  await t.resolves(p.fuzz(blind, door, options));
  for (const read of [(_, system) => system.stage, async (_, system) => system.stage])
    t.equal(
      (await counterexample(p.fuzz(blind.observe("stage", read), door, options))).actual,
      "throws Error: open",
    );
  await t.rejects(
    p.fuzz(
      blind.observe("typo", (s) => s.no.such),
      door,
      options,
    ),
    {
      name: "ModelError",
      message: /observe "typo" threw TypeError/,
    },
  );
});

t.test("the report counts distinct states, and says whether they were still coming", async (t) => {
  const statesOf = async (update) => {
    const model = p
      .model()
      .state(() => ({ a: 0, b: 0 }))
      .on("go", { args: [p.int({ min: 0, max: 999 })], update });
    return (await p.fuzz(model, () => ({ go() {} }), QUIET)).states;
  };
  t.strictSame(await statesOf((s, [n]) => ([s.a, s.b] = [s.b, n % 4])), { distinct: 16, stillComing: false });
  t.match(await statesOf((s, [n]) => ((s.a += n), s.b++)), { stillComing: true });
});

t.test("random ids steer nothing", async (t) => {
  const report = () => p.fuzz(bank, () => new Bank(), { ...QUIET, steps: 20 });
  t.strictSame(await report(), await report());
});
