// What a result depends on besides the files that its check loaded.
import { spawnSync } from "node:child_process";
import { chmodSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { committed, read, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import {
  copyReceipts,
  GATED,
  pair,
  pairs,
  staleness,
  startGated,
  states,
  whileEdited,
} from "../support/evidence.js";
import { CLI, Project, userEnvironment } from "../support/project.js";

const SPAWNS = 'require("node:child_process").execSync("true");';
const UNWATCHED = "(the check starts a subprocess, so every file counts)";

/** Each edit, made alone, gives check_a that reason to be stale, or none. */
function expectReasons(project: Project, cases: [Record<string, string | null>, string?][]) {
  return [
    cases.map(([edits]) => [edits, whileEdited(project, edits, staleness).check_a]),
    cases.map(([edits, reason]) => [edits, reason]),
  ] as const;
}

t.test("JavaScript: lookups, listings, settings and rival modules", async (t) => {
  const body = `fs.existsSync("local.json"); fs.readdirSync("plugins"); require("../lib/rates"); require("../lib/table.json");
    try { require("../lib/optional"); } catch {}`;
  const project = new Project({
    ...pair("a", body),
    "plugins/one.txt": "",
    "lib/rates/index.js": "",
    "lib/table.json": "1",
    "tsconfig.json": '{ "extends": "./config/base" }',
    "config/base.json": "{}",
    "package-lock.json": "{}",
  });
  t.equal(project.msdmd(["run"]).status, 0);
  t.strictSame(
    ...expectReasons(project, [
      [{ "local.json": "" }, "local.json was added"],
      [{ "plugins/two.txt": "" }, "a file was added to or removed from plugins/"],
      [{ "plugins/one.txt": "only its name was seen to be read" }, "plugins/one.txt changed"],
      [{ "lib/table.json": "2" }, "lib/table.json changed"],
      [{ "lib/rates.js": "" }, 'a module named "rates" was added, moved or removed'],
      [{ "lib/optional.js": "" }, 'a module named "optional" was added, moved or removed'],
      [{ "src/package.json": "{}" }, "a configuration file or lockfile was added to or removed from src/"],
      [{ "docs/package.json": "{}" }],
      [{ "config/base.json": "{ }" }, "config/base.json changed"],
      [{ "package-lock.json": null }, "package-lock.json was removed"],
      [{ "msdmd.json": "{}" }, "msdmd.json was added"],
    ]),
  );
});

t.test("Python: helpers, lookups, conftest.py and shadowing", async (t) => {
  const project = new Project({
    "src/app.py": `${contracts("#", "a")}import colorsys\nfrom pkg import rates\n`,
    "src/pkg/rates.py": "",
    "tests/test_app.py": `${checks("#", { id: "check_a", proves: "a", call: "self::test_a" })}import os, app
def test_a():
    assert not os.path.exists("local.ini")
`,
  });
  t.equal(project.msdmd(["run"], { env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" } }).status, 0);
  t.strictSame(
    ...expectReasons(project, [
      [{ "src/pkg/rates.py": "\n" }, "src/pkg/rates.py changed"],
      [{ "local.ini": "" }, "local.ini was added"],
      [{ "tests/conftest.py": "" }, "tests/conftest.py was added"],
      [{ "pytest.ini": "" }, "a configuration file or lockfile was added to or removed from the root folder"],
      [{ "colorsys.py": "" }, 'a module named "colorsys" was added, moved or removed'],
      [{ "src/pkg/__init__.py": "" }, 'a module named "pkg" was added, moved or removed'],
      [{ "src/other.py": "", "README.md": "" }],
    ]),
  );
});

t.test(
  "Python: a module that changes another as it is imported counts for all who use that one",
  async (t) => {
    const test = (name: string, imports: string) =>
      `${checks("#", { id: `check_${name}`, proves: "a", call: `self::test_${name}` })}import unittest, ${imports}
class Case(unittest.TestCase):
    def test_${name}(self): pass
`;
    const project = new Project({
      "app.py": contracts("#", "a"),
      "registry.py": "FORMATS = {}\ndef register(each):\n    FORMATS[each.__name__] = each\n",
      "decorated.py": "from registry import register as offer\n@offer\ndef csv(): pass\n",
      "inert.py": "import registry\ndef formats():\n    return registry.FORMATS\n",
      "meddler.py": "import os\nos.environ['RATE'] = '7'\n",
      "test_a.py": test("a", "registry"),
      "test_b.py": test("b", "decorated, inert, meddler"),
      "test_c.py": test("c", "app"),
    });
    t.equal(project.msdmd(["run", "--", "python3", "-m", "unittest"]).status, 0);
    t.strictSame(
      ["inert.py", "decorated.py", "meddler.py"].map((file) =>
        Object.keys(whileEdited(project, { [file]: "" }, staleness)),
      ),
      [["check_b"], ["check_a", "check_b"], ["check_a", "check_b", "check_c"]],
    );
  },
);

t.test("a subprocess makes every project file count, but not msdmd's own output", async (t) => {
  const project = committed(repository({ ...pair("a", SPAWNS), "notes.txt": "", ".gitignore": "*.log" }));
  const shell = (command: string) =>
    spawnSync("sh", ["-c", `"$0" "$1" ${command}`, process.execPath, CLI], {
      cwd: project.root,
      env: userEnvironment(),
    });
  t.equal(shell("run --report junit=out/junit.xml > run.txt").status, 0);
  t.equal(shell("status --require test-backed > status.txt").status, 0);
  t.equal(shell("run").status, 0);
  t.equal(
    shell("status --require test-backed --format json > status.txt").status,
    0,
    "nor when it was there before",
  );
  rmSync(project.path("status.txt"));
  t.equal(shell("run").status, 0);
  t.strictSame(
    ...expectReasons(project, [
      [{ "notes.txt": "news" }, `notes.txt changed ${UNWATCHED}`],
      [{ "notes.txt": null }, `notes.txt was removed ${UNWATCHED}`],
      [{ "new.txt": "" }, `new.txt was added ${UNWATCHED}`],
      [{ "debug.log": "", "src/__pycache__/a.pyc": "" }],
    ]),
  );
  chmodSync(project.path("notes.txt"), 0o755);
  t.strictSame(states(project), { check_a: "stale" });
});

t.test("an edit that keeps size and modification time is seen", async (t) => {
  const project = pairs("a");
  const file = project.path("src/a.js");
  utimesSync(file, 1000, 1000);
  await sleep(100);
  project.msdmd(["run"]);
  t.strictSame(states(project), { check_a: "passed" });
  const { size } = statSync(file);
  project.write({ "src/a.js": read(project, "src/a.js").replace("= 1", "= 2") });
  utimesSync(file, 1000, 1000);
  await sleep(100);
  t.equal(statSync(file).size, size);
  t.has(project.json(["run", "--changed"]), { status: 1, totals: { FAIL: 1 } });
});

t.test("a link that points elsewhere, and a lockfile above the root, are changes", async (t) => {
  const outer = repository({ "package-lock.json": "{}", "app/v1/rates.js": "", "app/v2/rates.js": "" });
  for (const [file, text] of Object.entries(pair("a", 'require("../current/" + "rates.js");')))
    outer.write({ [`app/${file}`]: text });
  const reason = () => outer.json(["status", "--root", "app"]).checks[0].last.stale;
  symlinkSync("v1", outer.path("app/current"));
  outer.msdmd(["run", "--root", "app"]);
  t.equal(reason(), undefined);
  t.equal(whileEdited(outer, { "package-lock.json": "[]" }, reason), "../package-lock.json changed");
  rmSync(outer.path("app/current"));
  symlinkSync("v2", outer.path("app/current"));
  t.equal(reason(), "current changed");
});

t.test("what a check makes and reads back is not its input", async (t) => {
  const body =
    'fs.mkdirSync("out"); fs.writeFileSync("out/made.txt", "x"); fs.readFileSync("out/made.txt"); fs.existsSync("out");';
  const [project, other] = [new Project(pair("a", body)), new Project(pair("a", body))];
  t.has(project.json(["run"]), { status: 0 });
  copyReceipts(project, other);
  t.strictSame([states(project), states(other)], [{ check_a: "passed" }, { check_a: "passed" }]);
});

t.test("ignored files, lookups and listings that change during the run void it too", async (t) => {
  const project = repository({
    ...pair("a", 'fs.readFileSync("dist/built.js");'),
    ...pair("b", 'fs.existsSync("local.json");'),
    ...pair("c", 'fs.readdirSync("plugins");'),
    ...pair("d", 'fs.readFileSync("gone.log");'),
    ...pair("e", SPAWNS),
    ...pair("f", 'fs.readFileSync("dist/gone.txt");'),
    ...pair("z", GATED),
    ".gitignore": "dist\n*.log",
    "dist/built.js": "1",
    "gone.log": "",
    "dist/gone.txt": "",
    "plugins/one.txt": "",
  });
  const running = await startGated(project, ["run", "--jobs", "1"]);
  project.write({ "dist/built.js": "2", "local.json": "", "plugins/two.txt": "" });
  rmSync(project.path("gone.log"));
  rmSync(project.path("dist/gone.txt"));
  await running.release();
  t.strictSame(staleness(project), {
    check_a: "dist/built.js changed during the run",
    check_b: "local.json changed during the run",
    check_c: "plugins/two.txt changed during the run",
    check_d: "gone.log changed during the run",
    check_e:
      "local.json changed during the run (the check starts a subprocess, so every file counts: have git ignore those that are output)",
    check_f: "dist/gone.txt changed during the run",
  });
});

t.test("under --isolation file, a check depends on what its process had loaded", async (t) => {
  const project = new Project({
    "src/app.js": contracts("//", "promise"),
    "src/rates.js": "",
    "tests/app.test.js": `${checks("//", "check_a", "check_b")}let rates;
function check_a() { rates = require("../src/rates.js"); }
function check_b() { require("node:assert").ok(rates); }`,
  });
  const { status, results } = project.json(["run", "--isolation", "file", "--shard", "1/2"]);
  t.strictSame([status, results.length], [0, 2], "a shard keeps the file whole");
  t.strictSame(
    project.json(["status"]).checks.map(({ state, last }) => [state, last.isolation]),
    [
      ["passed", "file"],
      ["passed", "file"],
    ],
  );
  project.write({ "src/rates.js": "\n" });
  t.strictSame(states(project), { check_a: "stale", check_b: "stale" });
});
