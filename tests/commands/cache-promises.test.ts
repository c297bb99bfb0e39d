// === CHECKS ===
// id: check_cache_sees_disguised_edit
//   proves: cache_never_changes_an_answer
//   call: self::an edit that keeps size and modification time is seen
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_cache_sees_configuration
//   proves: cache_never_changes_an_answer
//   call: self::changed configuration is seen
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_cache_of_another_build
//   proves: cache_never_changes_an_answer
//   call: self::what another build of msdmd cached is not used
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_damaged_cache
//   proves: cache_never_changes_an_answer
//   call: self::a damaged cache is not believed
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_read_only_cache
//   proves: cache_never_changes_an_answer
//   call: self::a read-only checkout and cache give today's answer
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_audits_at_once
//   proves: cache_never_changes_an_answer
//   call: self::audits at once agree, and leave a sound cache
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { setTimeout } from "node:timers/promises";
import t from "tap";
import { CLOSED, committed, named, pythonTests, read, repository } from "../support/adoption.js";
import { contracts } from "../support/blocks.js";
import { inShell } from "../support/confined.js";
import { Project, userEnvironment } from "../support/project.js";

const RENAMED = { "src/app.py": contracts("#", "premise") };
const BROKEN = ["unproven-contract premise", "unknown-contract test_promise"].sort();

/** A project with a cache of its own. */
async function prepared(files = {}) {
  const project = committed(repository({ ...CLOSED, ...files }));
  utimesSync(project.path("src/app.py"), 1e9, 1e9);
  const home = new Project();
  const env = { XDG_CACHE_HOME: home.root };
  const gaps = (...flags: string[]) => named(project.json(["audit", ...flags], { env }).gaps).sort();
  await settled(project);
  return { project, home, env, gaps };
}

/** A file is cached only once it is older than its file system's clock is coarse. */
function settled(project: Project) {
  return setTimeout(statSync(project.path("src/app.py")).ctimeMs % 1000 === 0 ? 2100 : 100);
}

function filesIn(folder: Project) {
  const paths = readdirSync(folder.root, { recursive: true, encoding: "utf8" }).map((name) =>
    folder.path(name),
  );
  return paths.filter((path) => statSync(path).isFile());
}

t.test("an edit that keeps size and modification time is seen", async (t) => {
  const { project, home, gaps } = await prepared();
  const look = () =>
    [statSync(project.path("src/app.py"))].map(({ size, mtimeMs, ino }) => [size, mtimeMs, ino]);
  t.strictSame([gaps(), gaps("--staged"), filesIn(home).length > 0], [[], [], true]);
  const before = look();
  utimesSync(project.write(RENAMED).path("src/app.py"), 1e9, 1e9);
  await settled(project);
  t.strictSame(look(), before);
  t.strictSame([gaps(), gaps("--staged")], [BROKEN, []]);
  project.git("add", "--renormalize", ".");
  t.strictSame(gaps("--staged"), BROKEN);
});

t.test("changed configuration is seen", async (t) => {
  const { project, gaps } = await prepared({ "qa/smoke.py": pythonTests("test_smoke") });
  const tests = ["tests", "qa"];
  for (const [config, expected] of [
    [{}, []],
    [{ tests }, ["undeclared-check test_smoke"]],
    [{ tests, undeclared: "declaring-files" }, []],
    [{ tests, harness: ["qa"] }, []],
    [{ tests, exclude: ["src"] }, ["undeclared-check test_smoke", "unknown-contract test_promise"]],
    [{}, []],
  ]) {
    project.write({ "msdmd.json": JSON.stringify(config) });
    t.strictSame(gaps(), expected, JSON.stringify(config));
  }
});

t.test("what another build of msdmd cached is not used", async (t) => {
  const { project, env } = await prepared({ "src/open.py": "# === CONTRACTS ===\n" });
  const answerAfter = (change: (code: string) => string) => {
    const other = Project.copyOf("dist").write({ "package.json": '{ "type": "module" }' });
    for (const file of filesIn(other).filter((path) => /\.c?js$/.test(path)))
      writeFileSync(
        file,
        change(readFileSync(file, "utf8").replaceAll("block with no END", "block misread")),
      );
    spawnSync(process.execPath, [other.path("cli.cjs"), "audit"], {
      cwd: project.root,
      env: userEnvironment(env),
    });
    return project.json(["audit"], { env }).gaps.map(({ message }) => message);
  };
  t.strictSame(
    answerAfter((code) => code),
    ["src/open.py has a CONTRACTS block misread"],
    "with its digest unchanged, the other build's misreading is served: the cache is in use",
  );
  t.strictSame(
    answerAfter((code) => code.replace(/"[0-9a-f]{16}"/g, `"${"0".repeat(16)}"`)),
    ["src/open.py has a CONTRACTS block with no END"],
  );
});

t.test("a damaged cache is not believed", async (t) => {
  const { home, gaps } = await prepared(RENAMED);
  t.strictSame(gaps(), BROKEN);
  const damages: Record<string, (bytes: Buffer) => Buffer | string> = {
    "one letter, which would close the graph": (bytes) =>
      Buffer.from(bytes.toString("latin1").replaceAll("premise", "promise"), "latin1"),
    "cut short": (bytes) => bytes.subarray(0, -20),
    zeroed: (bytes) => Buffer.alloc(bytes.length),
    empty: () => "",
  };
  for (const [name, damage] of Object.entries(damages)) {
    const changed = filesIn(home).filter((file) => {
      const bytes = readFileSync(file);
      writeFileSync(file, damage(bytes));
      return !readFileSync(file).equals(bytes);
    });
    t.strictSame([changed.length > 0, gaps()], [true, BROKEN], name);
  }
  for (const file of filesIn(home)) {
    rmSync(file);
    mkdirSync(file);
  }
  t.strictSame(gaps(), BROKEN, "a folder in its place");
});

t.test("a read-only checkout and cache give today's answer", async (t) => {
  const { project, home, env, gaps } = await prepared();
  t.strictSame(gaps(), []);
  execFileSync("chmod", ["-R", "a-w", project.write(RENAMED).root, home.root]);
  t.teardown(() => void execFileSync("chmod", ["-R", "u+w", project.root, home.root]));
  await settled(project);
  const confined = (where = env) => {
    const { stdout, stderr } = inShell(project, "msdmd audit --format json", where);
    return [named(JSON.parse(stdout).gaps).sort(), stderr];
  };
  t.strictSame(
    [confined(), confined()],
    [
      [BROKEN, ""],
      [BROKEN, ""],
    ],
  );
  t.strictSame(
    confined({ XDG_CACHE_HOME: project.path("src/app.py") }),
    [BROKEN, ""],
    "no cache can be made",
  );

  const usable = { XDG_CACHE_HOME: new Project().root };
  confined(usable);
  chmodSync(project.path("src/app.py"), 0);
  t.strictSame(
    confined(usable)[0],
    ["unknown-contract test_promise", "unreadable-file src/app.py"],
    "nor does the cache stand in for a file that can no longer be read",
  );
});

t.test("audits at once agree, and leave a sound cache", async (t) => {
  const many = Array.from({ length: 300 }, (_, at) => [`src/m${at}.py`, contracts("#", `p${at}`)]);
  const { project, env } = await prepared(Object.fromEntries(many));
  const args = ["audit", "--format", "json"];
  for (const round of ["cold", "after an edit"]) {
    const uncached = project.msdmd(args, { env: { MSDMD_NO_CACHE: "1" } });
    const together = await Promise.all([1, 2, 3].map(() => project.start(args, { env }).finished));
    for (const { status, stdout, stderr } of [...together, project.msdmd(args, { env })])
      t.strictSame({ status, stdout, stderr }, uncached, round);
    project.write({ "src/app.py": read(project, "src/app.py").replace("promise", "premise") });
    await settled(project);
  }
});
