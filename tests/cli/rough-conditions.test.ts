import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, symlinkSync, truncateSync } from "node:fs";
import t from "tap";
import { CLOSED, committed, named, pythonTests, read, repository, snapshot } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { outcomesOf } from "../support/cases.js";
import { inShell } from "../support/confined.js";
import { Project } from "../support/project.js";

const PASSES = { test_promise: "PASS" };
/** Files are listed by git or by a walk, which meet trouble in different places. */
const LISTINGS = { git: repository, walk: (files: Parameters<typeof repository>[0]) => new Project(files) };

/** The check may read any file, as far as msdmd can tell, so its receipt has to cover them all. */
const SPAWNING = {
  ...CLOSED,
  "tests/test_app.py": `${checks("#", "test_promise")}import subprocess\ndef test_promise():\n    subprocess.run(["true"], check=True)\n`,
};

function confinedJson(project: Project, command: string) {
  const { status, stdout, stderr } = inShell(project, `msdmd ${command} --format json`);
  return { ...(stdout ? JSON.parse(stdout) : {}), status, stderr };
}

for (const [listing, create] of Object.entries(LISTINGS)) {
  t.test(`${listing}: link loops, dead links and a named pipe are passed over`, async (t) => {
    const project = create(SPAWNING);
    const links = {
      "src/a.py": "b.py",
      "src/b.py": "a.py",
      "src/self.ts": "self.ts",
      "src/up": "..",
      "tests/here": ".",
      "tests/test_dead.py": "gone",
      "src/alias.py": "app.py",
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, project.path(link));
    execFileSync("mkfifo", [project.path("src/pipe.py")]);
    const report = project.json(["run"]);
    t.strictSame(
      [report.status, report.closed, report.contracts.length, outcomesOf(report)],
      [0, true, 1, PASSES],
    );
  });

  t.test(`${listing}: an unreadable file is a gap, and the other checks run`, async (t) => {
    const project = create({
      ...SPAWNING,
      "src/secret.py": contracts("#", "hidden"),
      "key.pem": "no source",
    });
    for (const file of ["src/secret.py", "key.pem"]) chmodSync(project.path(file), 0);
    const report = confinedJson(project, "run");
    t.strictSame(
      [report.status, report.gaps.map(({ message }) => message), outcomesOf(report)],
      [1, ["src/secret.py cannot be read: permission denied"], PASSES],
    );
  });

  t.test(`${listing}: a folder that cannot be listed is never taken for empty`, async (t) => {
    const project = create({
      "app/msdmd.json": "{}",
      "app/a.py": contracts("#", { id: "old", deprecated: "gone" }),
      "app/clé/a.py": contracts("#", "hidden"),
    });
    chmodSync(project.path("app/clé"), 0);
    t.teardown(() => chmodSync(project.path("app/clé"), 0o755));
    const gaps = () => confinedJson(project, "audit --root app").gaps.map(({ message }) => message);
    t.strictSame(gaps(), ["clé is a folder that cannot be listed"]);
    project.write({ "app/msdmd.json": '{ "exclude": ["clé"] }' });
    t.strictSame(gaps(), [], "unless it is excluded");
  });

  t.test(`${listing}: a 2 GB log is not held in memory`, async (t) => {
    const project = create({ ...(listing === "git" ? SPAWNING : CLOSED), "server.log": "started\n" });
    truncateSync(project.path("server.log"), 2 ** 31 + 1);
    const { status, stdout } = inShell(project, "ulimit -d 1000000; msdmd audit && msdmd run");
    t.match({ status, stdout }, { status: 0, stdout: /graph closed[^]*1 passed/ });
  });
}

t.test("settings that cannot be read stop the command, and are not taken for absent", async (t) => {
  for (const [file, content] of Object.entries({ "msdmd.json": "{}", "msdmd.baseline": "" })) {
    const project = new Project({ ...CLOSED, [file]: content });
    chmodSync(project.path(file), 0);
    for (const command of ["audit", "baseline"])
      t.strictSame(inShell(project, `msdmd ${command}`), {
        status: 2,
        stdout: "",
        stderr: `msdmd: cannot read ${file}: permission denied\n`,
      });
    for (const target of [file, project.path(file)]) {
      const linked = repository(CLOSED);
      symlinkSync(target, linked.path(file));
      for (const flags of [[], ["--staged"]])
        t.match(committed(linked).msdmd(["audit", ...flags]), {
          status: 2,
          stderr: `cannot read ${file}: it is a link that leads to no file in the project`,
        });
    }
  }
});

t.test("a binary or huge file is a gap only where it could hold declarations or tests", async (t) => {
  const noise = Buffer.from(
    Array.from({ length: 4096 }, (_, at) => ((at * 37) % 64 === 0 ? 0 : (at * 101) % 256)),
  );
  const project = new Project({
    ...CLOSED,
    "media/clip.ts": noise,
    "tests/test_damaged.py": noise,
    "src/packed.sh": Buffer.concat([Buffer.from(contracts("#", "packed")), noise]),
    "dump.sql": "-- data\n",
    "schema.sql": contracts("--", "huge"),
  });
  for (const file of ["dump.sql", "schema.sql"]) truncateSync(project.path(file), 17 * 2 ** 20);
  const report = project.json(["run"]);
  t.strictSame(
    report.gaps.map(({ message }) => message),
    [
      "schema.sql is over the limit of 16 MiB for a file with blocks or tests",
      "src/packed.sh is binary, or in an encoding other than UTF-8, Latin-1 or UTF-16 with a byte-order mark",
      "tests/test_damaged.py is binary, or in an encoding other than UTF-8, Latin-1 or UTF-16 with a byte-order mark",
    ],
  );
  t.strictSame([report.status, outcomesOf(report)], [1, PASSES]);
});

t.test("a syntax error is reported in its file, and every other file is audited and run", async (t) => {
  const project = new Project({
    ...CLOSED,
    "src/half.py": `${contracts("#", "unproven")}def broken(:\n`,
    "tests/a.test.ts": `${checks("//", "testScript")}export function testScript() {}\nconst = 1;\n`,
    "tests/test_open.py": `${checks("#", "test_open")}def test_open(): pass\ntext = """\n`,
    // Only the interpreter sees this one.
    "tests/test_grammar.py": `${checks("#", "test_grammar")}def test_grammar(): pass\nx = = 1\n`,
  });
  const report = project.json(["run"]);
  t.strictSame(report.gaps.map(({ kind, file, line }) => `${kind} ${file}:${line}`).sort(), [
    "unproven-contract src/half.py:2",
    "unreadable-file tests/a.test.ts:9",
    "unreadable-file tests/test_open.py:9",
  ]);
  t.strictSame(outcomesOf(report), {
    ...PASSES,
    testScript: "ERROR load",
    test_open: "ERROR load",
    test_grammar: "ERROR load",
  });
  for (const { outcome, file, message } of report.results)
    if (outcome === "ERROR")
      t.match(message, new RegExp(`${file.slice("tests/".length)}\\W+(line )?9`), file);
});

t.test("a reader that leaves early changes no exit code, and costs no report", async (t) => {
  // More than a pipe holds, so that msdmd is still writing when `head` goes.
  const many = Array.from({ length: 3000 }, (_, at) => `promise_${at}`);
  const project = new Project({ ...CLOSED, "src/many.py": contracts("#", ...many) });
  const audit = inShell(project, "msdmd audit --report json=.msdmd/audit.json | head -n 1");
  t.match(audit, { status: 1, stdout: /^GAP {2}promise_0 .*\n$/, stderr: /^$/ });
  t.equal(JSON.parse(read(project, ".msdmd/audit.json")).gaps.length, 3000);

  t.match(inShell(project, "msdmd baseline | head -n 1"), { status: 0, stderr: /^$/ });
  t.equal(read(project, "msdmd.baseline").split("\n").length, 3002);

  for (const closed of ["| true", "2>&1 | true", ">&-"]) {
    const run = inShell(project, `rm -r .msdmd; msdmd run --report json=.msdmd/run.json ${closed}`);
    t.strictSame(
      [run, outcomesOf(JSON.parse(read(project, ".msdmd/run.json")))],
      [{ status: 0, stdout: "", stderr: "" }, PASSES],
      closed,
    );
  }
});

t.test(
  "a result that a full disk could not take is exit 2",
  { skip: !existsSync("/dev/full") },
  async (t) => {
    const project = new Project(CLOSED);
    for (const command of ["audit", "run", "audit --format json"])
      t.match(inShell(project, `msdmd ${command} >/dev/full`), {
        status: 2,
        stderr: /^msdmd: cannot write the output: .*no space left.*\n$/,
      });
    t.match(inShell(project, "msdmd audit --report junit=/dev/full"), {
      status: 2,
      stderr: /^msdmd: cannot write the junit report to \/dev\/full: no space left on device\n$/,
    });
    t.equal(inShell(project, "msdmd audit >/dev/full 2>&1").status, 2);
  },
);

t.test(
  "where no file can grow, a run is refused with the cause, and nothing is left half-written",
  async (t) => {
    const project = committed(
      repository({
        ...CLOSED,
        "tests/a.test.ts": `${checks("//", "testYes", "testNo")}import assert from "node:assert";\nexport function testYes() {}\nexport function testNo() { assert.fail(); }\n`,
      }),
    );
    const outside = new Project();
    for (const folder of ["cache", "tmp"]) mkdirSync(outside.path(folder));
    const env = { XDG_CACHE_HOME: outside.path("cache"), TMPDIR: outside.path("tmp") };
    const files = (each: Project) => snapshot(each).filter(([, content]) => content !== "folder");
    const before = files(project);
    t.match(inShell(project, "ulimit -f 0; msdmd run", env), { status: 2, stderr: /EFBIG.*set TMPDIR/ });
    // All that is left is empty: slots in the cache, and a mark that this run went unrecorded.
    const isOwnMark = ([file, content]: string[]) => file!.startsWith(".msdmd/") && content === "";
    t.strictSame(
      [
        files(project).filter((each) => !isOwnMark(each)),
        files(outside).filter(([, content]) => content !== ""),
      ],
      [before, []],
    );
    t.match(
      project.json(["run"], { env }),
      { receipt: String, totals: { PASS: 2, FAIL: 1 } },
      "once there is room again",
    );
    t.equal(project.git("status", "--porcelain"), "");
  },
);

t.test("a read-only checkout is audited and run, and refuses a write in one line", async (t) => {
  const project = committed(repository({ ...CLOSED, "tests/test_old.py": pythonTests("test_old") }));
  execFileSync("chmod", ["-R", "a-w", project.root]);
  t.teardown(() => void execFileSync("chmod", ["-R", "u+w", project.root]));
  const before = snapshot(project);
  t.strictSame(named(confinedJson(project, "audit --staged").gaps), ["undeclared-check test_old"]);
  t.strictSame(outcomesOf(confinedJson(project, "run")), PASSES);
  for (const command of ["baseline", "scaffold tests --write", "init --yes"])
    t.match(inShell(project, `msdmd ${command}`), {
      status: 2,
      stderr: /^msdmd: cannot write .*: permission denied; no file was changed\n$/,
    });
  t.strictSame(snapshot(project), before);
});
