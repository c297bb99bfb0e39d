// The files under fixtures/stored-by-* are as those releases wrote or accepted them. Never write them again.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import * as pretense from "../../src/pretense/index.js";
import { readConfig } from "../../src/project/config.js";
import { Bank, bankModel, Overdrawn } from "../fixtures/stored-by-0.1.0/pretense/bank.mjs";
import { CHECKOUT, Project } from "../support/project.js";

const STORED = "tests/fixtures/stored-by-0.1.0";
const WITH_FALSIFIERS = "tests/fixtures/stored-by-0898dc4";

const bytesOf = (file: string) => readFileSync(join(CHECKOUT, STORED, file));

function shopWithReceipts() {
  const project = Project.copyOf(`${STORED}/shop`);
  cpSync(join(CHECKOUT, STORED, "receipts"), project.path(".msdmd/receipts"), { recursive: true });
  project.git("init", "--quiet");
  project.git("add", "--all");
  return project;
}

function statesAndRungs(project: Project) {
  const { contracts } = project.json(["status"]);
  return Object.fromEntries(
    contracts.flatMap(({ id, rung, witnesses }) => [
      [id, rung],
      ...witnesses.map((check) => [check.id, check.state]),
    ]),
  );
}

const RUN_IS_FRESH = {
  total_never_negative: "test-backed",
  check_total: "passed",
  check_till: "passed",
  stock_is_counted: "test-backed",
  check_stock: "passed",
};

t.test("every key of the configuration keeps its value", async (t) => {
  const bytes = bytesOf("shop/msdmd.json");
  const stored = JSON.parse(bytes.toString());
  const config = readConfig({ read: () => ({ type: "bytes", bytes }) });
  t.strictSame(Object.fromEntries(Object.keys(stored).map((key) => [key, config[key]])), stored);
});

t.test("the baseline accepts each of its gaps, and keeps its lines and reasons", async (t) => {
  const project = Project.copyOf(`${STORED}/baselined`);
  const { status, gaps } = project.json(["audit", "--strict"]);
  t.strictSame([status, gaps.map(({ baselined }) => baselined)], [0, [true, true, true, true]]);
  t.equal(project.msdmd(["baseline"]).status, 0);
  t.strictSame(readFileSync(project.path("msdmd.baseline")), bytesOf("baselined/msdmd.baseline"));
});

t.test("the receipts of run and mutate give their results, and no verdict by search", async (t) => {
  const [run, mutate] = readdirSync(join(CHECKOUT, STORED, "receipts"))
    .sort()
    .map((file) => JSON.parse(bytesOf(`receipts/${file}`).toString()));
  const project = shopWithReceipts();
  const { contracts, status } = project.json(["status", "--require", "test-backed"]);
  const withoutInputs = ({ inputs: _inputs, ...shown }) => shown;
  t.strictSame([status, run.results.length, mutate.mutations.length], [0, 3, 2]);
  const results = contracts.flatMap(({ witnesses }) => witnesses.map(({ last }) => last));
  for (const stored of run.results)
    t.hasStrict(
      results.find(({ id }) => id === stored.id),
      withoutInputs(stored),
      stored.id,
    );
  t.strictSame(
    contracts.map(({ rung }) => rung),
    ["test-backed", "test-backed"],
  );
  t.equal(project.msdmd(["diff", run.id, mutate.id]).status, 0);
});

t.test("those receipts are judged by the inputs that they recorded", async (t) => {
  const project = shopWithReceipts().write({ "data/unread.json": "[0]\n", "data/added.json": "[]\n" });
  project.git("add", "--all");
  t.strictSame(statesAndRungs(project), RUN_IS_FRESH, "files that the run did not record");

  const stockIsStale = { ...RUN_IS_FRESH, stock_is_counted: "implemented-prototype", check_stock: "stale" };
  t.strictSame(
    statesAndRungs(project.write({ "data/deliveries.json": "[7]\n" })),
    stockIsStale,
    "a file read",
  );
  t.strictSame(
    statesAndRungs(shopWithReceipts().write({ "tests/stock.py": "" })),
    stockIsStale,
    "a module of an imported name",
  );
  t.strictSame(
    statesAndRungs(shopWithReceipts().write({ "src/cart.mjs": `${bytesOf("shop/src/cart.mjs")}\n` })),
    {
      ...RUN_IS_FRESH,
      total_never_negative: "implemented-prototype",
      check_total: "stale",
      check_till: "stale",
    },
    "a module loaded",
  );
});

t.test("what 0898dc4 stored keeps its rungs, but for the one earned by search", async (t) => {
  const project = Project.copyOf(`${WITH_FALSIFIERS}/till`);
  cpSync(join(CHECKOUT, WITH_FALSIFIERS, "receipts"), project.path(".msdmd/receipts"), { recursive: true });
  project.git("init", "--quiet");
  project.git("add", "--all");
  t.has(project.json(["audit"]), { status: 0, gaps: [{ baselined: true }] });
  t.strictSame(statesAndRungs(project), {
    total_never_negative: "mutation-verified",
    check_floor: "passed",
    coupon_is_taken_off: "mutation-verified",
    check_coupon: "passed",
    "pay/card_accepted": "mutation-verified",
    check_card: "passed",
    stock_is_counted: "test-backed",
    check_stock: "passed",
  });
  project.write({
    "msdmd.falsifiers/total_never_negative.yaml": readFileSync(
      project.path("msdmd.falsifiers/total_never_negative.yaml"),
      "utf8",
    ).replace("-1", "-2"),
  });
  t.equal(statesAndRungs(project).total_never_negative, "test-backed", "an edited falsifier");
});

t.test(
  "its falsifiers, with several edits, `also`, `raises` and an encoded name, are caught again",
  async (t) => {
    const { status, contracts } = Project.copyOf(`${WITH_FALSIFIERS}/till`).json([
      "mutate",
      "--quick",
      "src/cart.mjs",
    ]);
    t.strictSame([status, contracts.length], [0, 3]);
  },
);

for (const stored of [STORED, WITH_FALSIFIERS]) {
  t.test(`the replay of ${stored} fails on its bug, and runs clean after the fix`, async (t) => {
    const replays = Project.copyOf(`${stored}/pretense`).path("replays");
    const options = { seed: 99, replays };
    const fixed = await pretense.fuzz(bankModel(pretense), () => new Bank(), options);
    t.strictSame([fixed.replays.ran.length, fixed.replays.stale], [1, []]);
    const { seed, steps } = await pretense
      .fuzz(bankModel(pretense), () => new Bank(1), options)
      .catch((e) => e);
    t.strictSame(
      [seed, steps.map(({ transition, args }) => [transition, ...args].join(" "))],
      [7, ["open 1", "balance account-1"]],
    );
  });

  t.test(`the recording of ${stored} plays back its values, promises and errors`, async (t) => {
    const file = join(CHECKOUT, stored, "pretense/bank-calls.json");
    const playback = pretense.replayCalls(file, { errors: [Overdrawn] });
    t.equal(playback.object.open(100), "account-1");
    t.strictSame(await playback.object.statement("account-1"), {
      at: new Date(0),
      cents: 100n,
      tags: new Set(["new"]),
      note: undefined,
    });
    const thrown = t.throws(() => playback.object.withdraw("account-1", 500), { message: "too much" });
    t.ok(thrown instanceof Overdrawn);
    t.doesNotThrow(() => playback.finish());
  });
}
