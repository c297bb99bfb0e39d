import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import t from "tap";
import { CLI, Project, userEnvironment } from "../support/project.js";

function brokenShop() {
  const project = Project.copyOf("examples/shop");
  const edit = (file: string, from: string, to: string) =>
    project.write({ [file]: readFileSync(project.path(file), "utf8").replace(from, to) });
  edit("src/cart.ts", "Math.max(0, sum - couponCents)", "sum - couponCents");
  return edit("warehouse/stock.py", "self.available += quantity", "self.available = 3");
}

/** Runs msdmd with a pseudo-terminal for its output, and returns all that was drawn. */
function onTerminal(project: Project, args: string[], env: Record<string, string | undefined>) {
  const script = "import pty, sys; pty.spawn(sys.argv[1:])";
  return spawnSync("python3", ["-c", script, process.execPath, CLI, ...args], {
    cwd: project.root,
    env: userEnvironment({ TERM: "xterm", NO_COLOR: undefined, ...env }),
    encoding: "utf8",
  }).stdout;
}

t.test("a FAIL shows the promise, both values and the user's own lines", async (t) => {
  const { status, stdout, stderr } = brokenShop().msdmd(["run"]);
  t.strictSame({ status, stderr }, { status: 1, stderr: "" });
  t.match(
    stdout,
    `     expected: 0
     actual:   -400
     at tests/cart.test.ts:35  assert.equal(total([{ priceCents: 500, quantity: 1 }], 900), 0);
     declared at tests/cart.test.ts:8
     contract cart_total_never_negative (src/cart.ts:7)
       given:  a coupon worth more than the cart
       then:   the total is zero
`,
  );
  t.match(
    stdout,
    `     expected: 2
     actual:   3
     at tests/test_stock.py:33  self.assertEqual(self.stock.available, 2)
     declared at tests/test_stock.py:9
     contract stock_release_restores (warehouse/stock.py:7)
`,
  );
  t.match(stdout, /\n3 passed, 2 failed, 0 errors, 0 skipped in /);
});

t.test("ids, paths and classes select checks", async (t) => {
  const project = Project.copyOf("examples/shop");
  const ran = (args: string[], cwd = ".") =>
    project.json(["run", ...args], { cwd: project.path(cwd) }).results.map(({ id }: any) => id);
  t.strictSame(ran(["check_oversized_coupon", "stock_never_oversold"]), [
    "check_oversized_coupon",
    "check_oversell_refused",
  ]);
  t.strictSame(ran(["stock.py"], "warehouse"), ["check_oversell_refused", "check_release_restores"]);
  t.strictSame(ran(["tests/cart.test.ts", "--class", "pricing,safety"]), ["check_shipping_threshold"]);
});

t.test("a terminal gets progress and colour, unless NO_COLOR is set", async (t) => {
  const project = Project.copyOf("examples/shop");
  const coloured = onTerminal(project, ["run", "check_oversized_coupon"], {});
  t.match(coloured, "[0/1]  check_oversized_coupon");
  t.match(coloured, "\u001B[32mPASS");
  const plain = onTerminal(project, ["run", "check_oversized_coupon"], { NO_COLOR: "1" });
  t.match(plain, "PASS  check_oversized_coupon");
  t.notMatch(plain, /\u001B\[\d+m/);
});
