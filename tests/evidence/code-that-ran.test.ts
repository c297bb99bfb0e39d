// Results that were earned on installed copies and on built output.
import { rmSync, utimesSync } from "node:fs";
import t from "tap";
import { committed, read, repository } from "../support/adoption.js";
import { checks } from "../support/blocks.js";
import {
  BUILT,
  copyReceipts,
  OUTPUT,
  pair,
  staleness,
  states,
  verdict,
  whileEdited,
} from "../support/evidence.js";

t.test("so does a sibling package's copy in node_modules, unless it is another release", async (t) => {
  const manifest = (version: string) => JSON.stringify({ name: "@shop/tax", version });
  const project = repository({
    ...pair("a", 'require("@shop/tax");'),
    ".gitignore": "node_modules",
    "packages/tax/package.json": manifest("1.0.0"),
    "packages/tax/index.js": "exports.rate = 8;",
    "node_modules/@shop/tax/package.json": manifest("1.0.0"),
    "node_modules/@shop/tax/index.js": "exports.rate = 7;",
  });
  t.match(verdict(project), [1, /copy of @shop\/tax, in which packages\/tax\/index.js differs/]);
  t.strictSame(verdict(project.write({ "node_modules/@shop/tax/package.json": manifest("0.9.0") })), [0]);
});

t.test("comments and types need no build, and a checkout without the build keeps the pass", async (t) => {
  const project = committed(repository(BUILT)).write(OUTPUT);
  project.msdmd(["run"]);
  project.write({ "src/rates.ts": "// In percent.\nexport const rate: number = 7;\n" });
  t.strictSame(verdict(project), [0]);
  const other = committed(repository({ ...BUILT, "src/rates.ts": read(project, "src/rates.ts") }));
  copyReceipts(project, other);
  t.strictSame(states(other), { check_a: "passed" });
  rmSync(project.path("dist"), { recursive: true });
  t.strictSame(states(project), { check_a: "stale" }, "in its own checkout, what it read has gone");
});

t.test("a folder that mirrors src/ is a build, and generated code is none", async (t) => {
  const project = repository({
    ...BUILT,
    ...pair("a", 'require("../generated/rates.js"); require("../es2020/rates.js");'),
    ".gitignore": "generated\nes2020",
  }).write({ "generated/rates.js": "", "es2020/rates.js": "" });
  utimesSync(project.path("generated/rates.js"), 1000, 1000);
  t.strictSame(verdict(project), [0]);
  t.match(verdict(project.write({ "src/rates.ts": "export const rate = 8;" })), [1, /^it ran es2020, /]);
});

t.test("a command may build what its tests then load", async (t) => {
  const project = repository({
    ...BUILT,
    "tests/a.test.js": `${checks("//", { id: "check_a", proves: "a", call: "self::loads" })}
require("node:test")("loads", () => require("../dist/rates.js") && undefined);`,
  });
  const script = 'mkdir dist && echo "exports.rate = 7;" > dist/rates.js && "$0" --test tests/a.test.js';
  t.strictSame(verdict(project, ["--", "sh", "-c", script, process.execPath]), [0]);
});

t.test("a check that starts a subprocess depends on the files that git ignores", async (t) => {
  const starts = 'require("node:child_process").execFileSync(process.execPath, ["dist/rates.js"]);';
  const project = committed(
    repository({ ...BUILT, ...pair("a", starts), ".gitignore": "dist\n*.log\n*.db" }),
  );
  project.write({ ...OUTPUT, "local.db": "1", "debug.log": "1" });
  t.strictSame(verdict(project), [0]);
  t.match(
    whileEdited(project, { "debug.log": "2", "local.db": "2" }, staleness).check_a,
    /^local.db changed/,
  );
  project.write({ "new.db": "" });
  t.strictSame(states(project), { check_a: "passed" });
  t.equal(
    project.json(["run", "--changed"]).results.length,
    1,
    "a new one counts only where work is skipped",
  );
  utimesSync(project.write({ "dist/rates.js": "\n" }).path("dist/rates.js"), 1000, 1000);
  t.match(verdict(project), [1, /^it ran dist, which is older than/]);
});
