import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import t from "tap";
import * as p from "../../src/pretense/index.js";
import { CHECKOUT, Project, userEnvironment } from "../support/project.js";
import { Bank, bank, callsOf, counterexample, QUIET } from "./bank.js";
import { schemaErrors } from "../support/schemas.js";

const storedIn = (project) => ({ ...QUIET, replays: project.path("replays") });

t.test("a failure is saved, and runs first next time", async (t) => {
  const options = storedIn(new Project());
  const { replay } = await counterexample(p.fuzz(bank, () => new Bank("forgets"), options));
  const stored = JSON.parse(readFileSync(replay, "utf8"));
  t.strictSame(schemaErrors("replay", stored), []);
  t.strictSame(stored.steps[1], {
    transition: "withdraw",
    args: [{ $: "result", value: { step: 1, path: [], edit: null } }, 1],
  });

  let systems = 0;
  const again = await counterexample(
    p.fuzz(bank, () => (systems++, new Bank("forgets")), { ...options, seed: 99, steps: 1 }),
  );
  t.strictSame([systems, again.seed, again.replay], [1, 1, replay]);
  t.match(again.message, "seed:     1 (from a saved replay)");
  t.strictSame((await p.fuzz(bank, () => new Bank(), options)).replays, { ran: [replay], stale: [] });

  const changed = p.model({ name: "bank" }).on("open", { args: [p.int()] });
  t.strictSame((await p.fuzz(changed, () => new Bank(), options)).replays, { ran: [], stale: [replay] });
  for (const damage of [
    "{",
    "null",
    '{"schemaVersion":2}',
    '{"schemaVersion":1,"seed":1,"sequenceSeed":1}',
  ]) {
    writeFileSync(replay, damage);
    await t.rejects(
      p.fuzz(bank, () => new Bank(), options),
      { name: "ModelError", message: `cannot read the replay ${replay}` },
    );
  }
});

t.test("every kind of argument survives being stored", async (t) => {
  class Colour {
    name = "red";
  }
  const values = [
    undefined,
    -0,
    NaN,
    10n ** 30n,
    new Date(5),
    new Map([[{}, new Set([1])]]),
    Buffer.from([255]),
    { $: "map" },
    Math.max,
    [new Colour()],
  ];
  const model = p.model().on("take", {
    args: [...values.map((value) => p.oneOf(null, value)), p.optional(p.int())],
    returns: true,
  });
  const create = () => ({ take: (...args) => args.includes(null) });
  const options = { ...storedIn(new Project()), runs: 1000 };
  await counterexample(p.fuzz(model, create, options));
  const again = await counterexample(p.fuzz(model, create, options));
  t.match(again.message, "from a saved replay");
  t.strictSame(again.steps[0].args, values);
});

t.test("secrets stay out of replays and reports, and the replay still runs", async (t) => {
  const secret = "pa'ss\"\nword";
  const model = p.model().on("login", { args: [p.oneOf({ [secret]: `Bearer ${secret}` })], returns: true });
  const options = { ...storedIn(new Project()), secrets: [secret] };
  const create = () => ({ login: () => Promise.reject(new Error(`refused ${secret}`)) });
  const first = await counterexample(p.fuzz(model, create, options));
  t.notMatch(first.stack + first.actual + first.cause + readFileSync(first.replay, "utf8"), /word/);
  t.strictSame((await p.fuzz(model, () => ({ login: () => true }), options)).replays.ran, [first.replay]);
});

t.test("a replay that cannot be saved does not hide the failure", async (t) => {
  const options = storedIn(new Project({ replays: "a file" }));
  const error = await counterexample(p.fuzz(bank, () => new Bank("one-over"), options));
  t.equal(callsOf(error), "open(0) overdraw(ID,1)");
  t.match(error.message, /replay: {3}not saved: ENOTDIR/);
});

t.test("by default replays lie where git does not look", async (t) => {
  const project = new Project({
    "run.mjs": `import { fuzz, model } from "msdmd/pretense";
      await fuzz(model().on("go", { returns: 1 }), () => ({ go: () => 2 }));`,
  }).install("msdmd");
  t.equal(spawnSync(process.execPath, ["run.mjs"], { cwd: project.root, env: userEnvironment() }).status, 1);
  t.match(readdirSync(project.path(".msdmd/replays")).sort(), [".gitignore", /^model-of-go-/]);
  project.git("init");
  t.equal(project.git("status", "--porcelain"), "?? node_modules/\n?? run.mjs\n");
});

t.test("a counterexample becomes a test that fails on the bug and passes after the fix", async (t) => {
  const url = (file) => JSON.stringify(pathToFileURL(join(CHECKOUT, file)).href);
  const imports = `import { Bank, bank } from ${url("tests/pretense/bank.ts")};\nimport { witness } from ${url("src/pretense/index.ts")};`;
  const system = "new Bank(process.env.BUG)";
  const project = new Project();
  const exitOf = (source, BUG) => {
    project.write({ "regression.test.mjs": source });
    const options = { cwd: CHECKOUT, env: userEnvironment({ BUG }), encoding: "utf8" } as const;
    const { status, stdout } = spawnSync(
      process.execPath,
      ["--import", "tsx", project.path("regression.test.mjs")],
      options,
    );
    return [status, stdout.includes("ERR_ASSERTION")];
  };
  const failing = (bug) => counterexample(p.fuzz(bank, () => new Bank(bug), QUIET));
  const [oneOver, sameId] = [await failing("one-over"), await failing("same-id")];
  t.equal(
    p.toTest(oneOver, { imports: 'import { Bank } from "./bank.js";', system: "new Bank()" }),
    `import assert from "node:assert/strict";
import test from "node:test";
import { Bank } from "./bank.js";

test("bank, regression: transition 'overdraw' does not throw", async () => {
  const system = await new Bank();
  const result1 = await system.open(0);
  await assert.rejects(async () => system.withdraw(result1, 1), (error) => error.constructor.name === "Overdrawn");
});
`,
  );
  const sources = {
    "one-over": p.toTest(oneOver, { imports, system }),
    forgets: p.toTest(await failing("forgets"), { imports, system }),
    "same-id": p.toTest(sameId, { imports, witness: `witness(bank, () => ${system})` }),
  };
  for (const [bug, source] of Object.entries(sources)) {
    t.strictSame(
      [exitOf(source, bug), exitOf(source, "")],
      [
        [1, true],
        [0, false],
      ],
      bug,
    );
  }
  t.throws(() => p.toTest(sameId, { imports, system }), /only the model can judge/);
});
