// The language server in a real editor, set up by the lines that the manual gives.
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { CHECKOUT, CLI, Project, userEnvironment } from "../support/project.js";
import { shop } from "../support/servers.js";
import { onPath, programs } from "../support/toolchains.js";

const project = shop();
const home = new Project({
  "init.lua": /```lua\n(.*?)```/s.exec(readFileSync(join(CHECKOUT, "docs/editors.md"), "utf8"))![1]!,
  msdmd: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
});
chmodSync(home.path("msdmd"), 0o755);
const script = join(CHECKOUT, "tests/fixtures/editing/visit.lua");
const { status, stdout, stderr } = spawnSync(
  join(programs("nvim"), "nvim"),
  ["--headless", "--clean", "-l", script, home.path("init.lua")],
  {
    cwd: project.root,
    env: userEnvironment({ ...onPath(home.root), XDG_STATE_HOME: home.root }),
    encoding: "utf8",
  },
);
if (status !== 0) throw new Error(stderr);
const seen = JSON.parse(stdout);

t.test("diagnostics stand on the exact words, and follow unsaved text across files", async (t) => {
  t.strictSame(seen.mistyped, [
    "unknown-contract tests/cart.test.js total_is_never_negativ",
    "unproven-contract src/cart.js total_is_never_negative",
  ]);
  t.strictSame(seen.undeclared, ["undeclared-check tests/cart.test.js subtracts"]);
  t.strictSame(seen.failing, ["failing-check tests/cart.test.js check_total"]);
  t.match(seen.staleFalsifier, [
    /^stale-falsifier msdmd.falsifiers\/total_is_never_negative.yaml .*Math.max/,
  ]);
});

t.test("definitions, references and symbols", async (t) => {
  t.strictSame(seen.definition, ["src/cart.js total_is_never_negative"]);
  t.strictSame(seen.call, ["tests/cart.test.js stops at zero"]);
  t.strictSame(seen.symbols, ["total_is_never_negative"]);
  t.match(seen.references, ["tests/cart.test.js total_is_never_negative", /^msdmd.falsifiers\//]);
});

t.test("completion works in a half-typed block", async (t) => {
  t.strictSame(seen.ids, ["total_is_never_negative"]);
  t.strictSame(seen.fields, ["id", "mutates", "requires", "timeout"]);
  t.strictSame(seen.calls, ["self::stops at zero"]);
});

t.test("quick fixes take the nearest id, declare a test, and record a falsifier", async (t) => {
  t.strictSame(seen.nearest, ["Change to total_is_never_negative"]);
  t.equal(seen.declared[0], "unknown-contract tests/cart.test.js hmmm");
  t.match(seen.recorded, /recorded in msdmd.falsifiers\/total_is_never_negative.yaml.*caught/s);
});

t.test("lenses run and verify, and the hover shows the evidence of the saved files", async (t) => {
  t.strictSame(seen.lenses, ["[implemented-prototype] · run checks", "verify"]);
  t.match(seen.progress, { cancellable: true });
  t.match(seen.failed, "0 passed, 1 failed");
  t.match(
    seen.hoverOfFailure,
    /then: the total is 0.*blocked: check_total failed.*last failure.*actual: -5/s,
  );
  t.match(seen.hoverWhileUnsaved, /\[implemented-prototype\].*last failure.*saved files/s);
  t.equal(seen.verified, "total_is_never_negative is verified");
  t.match(seen.hoverOnTop, "[mutation-verified]");
});

t.test("rename changes the blocks, and moves the falsifier", async (t) => {
  t.strictSame(readdirSync(project.path("msdmd.falsifiers")), ["total_has_a_floor.yaml"]);
  t.match(project.git("show", "main:tests/cart.test.js"), "proves: total_has_a_floor");
});

t.test(
  "the server carries on through broken settings, a switch of branch and a deleted folder",
  async (t) => {
    t.strictSame(seen.brokenConfig, ["unreadable-project msdmd.json timeuot"]);
    t.strictSame(seen.otherBranch, ["unproven-contract lib/tax.py tax_rounds"]);
    t.strictSame(seen.deletedFolder, ["unproven-contract src/cart.js total_has_a_floor"]);
  },
);
