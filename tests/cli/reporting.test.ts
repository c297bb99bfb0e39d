import { readFileSync, symlinkSync } from "node:fs";
import t from "tap";
import { contracts } from "../support/blocks.js";
import { EVERY_REPORT, FORMATS, readCommands, readReports } from "../support/consumers.js";
import { Project } from "../support/project.js";

const IN_ACTIONS = { env: { GITHUB_ACTIONS: "true" } };
const orphaned = () => new Project({ "a.js": contracts("//", "orphan") });

t.test("--format prints what --report writes", async (t) => {
  const project = orphaned();
  project.msdmd(["audit", ...EVERY_REPORT]);
  const { raw } = readReports(project);
  for (const format of FORMATS)
    t.same(project.msdmd(["audit", "--format", format]), { status: 1, stdout: raw(format), stderr: "" });
});

t.test("in Actions each gap is annotated once, and a machine-readable stdout is left alone", async (t) => {
  const project = orphaned();
  for (const format of FORMATS) {
    const args = ["audit", "--format", format];
    const { stdout, stderr } = project.msdmd(args, IN_ACTIONS);
    t.same(
      readCommands(stdout + stderr).map(({ level, file, line }) => `${level} ${file}:${line}`),
      ["error a.js:2"],
    );
    if (format !== "text") t.equal(stdout, project.msdmd(args).stdout, format);
  }
  const { status, stdout, stderr } = project.msdmd(["audit", "--root", "nowhere"], IN_ACTIONS);
  t.same([status, stdout, readCommands(stderr).map(({ level }) => level)], [2, "", ["error"]]);
});

t.test("exit 2 prints a failing report where stdout is redirected to one", async (t) => {
  const { status, stdout } = new Project().msdmd(["audit", "--format", "tap"]);
  t.equal(status, 2);
  t.match(stdout, /^TAP version 13\n1\.\.1\nnot ok 1 - msdmd\n.*no CONTRACTS or CHECKS/s);
});

t.test("locations count from the repository's top, and fingerprints outlast a move", async (t) => {
  const project = new Project({ "pkg/shop/a.js": contracts("//", "orphan") });
  project.git("init", "-q");
  const audit = () => (project.msdmd(["audit", "--root", "pkg/shop", ...EVERY_REPORT]), readReports(project));
  const { junit, github, sarif } = audit();
  t.same(
    [junit.cases[0]!.file, github[0]!.file, sarif.results[0]!.place],
    ["pkg/shop/a.js", "pkg/shop/a.js", "pkg/shop/a.js:2"],
  );
  project.write({ "pkg/shop/a.js": `\n\n${contracts("//", "orphan")}` });
  t.match(audit().sarif.results, [{ place: "pkg/shop/a.js:4", hash: sarif.results[0]!.hash }]);
});

t.test("the step summary is added to, and never holds a placeholder", async (t) => {
  const project = orphaned().write({ summary: "earlier\n\n" });
  const env = { GITHUB_STEP_SUMMARY: project.path("summary") };
  const { stdout } = project.msdmd(["audit", "--format", "markdown", "--report", "markdown=summary"], {
    env,
  });
  t.equal(readFileSync(project.path("summary"), "utf8"), `earlier\n\n${stdout}`);
});

t.test("a report that cannot be written is exit 2, with one message", async (t) => {
  const project = orphaned();
  const refusal = (...requests: string[]) => {
    const { status, stderr } = project.msdmd(["audit", ...requests.flatMap((each) => ["--report", each])]);
    return `${status} ${stderr.replaceAll(project.root, "")}`;
  };
  t.same(
    [
      refusal("junit"),
      refusal("junit="),
      refusal("constructor=x"),
      refusal("tap=-"),
      refusal("tap=x", "junit=./x"),
      refusal("tap=."),
    ],
    [
      '--report needs FORMAT=PATH, as in junit=report.xml, not "junit"',
      '--report needs FORMAT=PATH, as in junit=report.xml, not "junit="',
      `--report has no format "constructor"; the formats are ${FORMATS.join(", ")}`,
      "--report writes files; for stdout, use --format tap",
      "--report names /x for two formats; give each a file of its own",
      "cannot write the tap report to : illegal operation on a directory",
    ].map((message) => `2 msdmd: ${message}\n`),
  );
});

t.test("a tracked file is replaced only where msdmd wrote it, on every path", async (t) => {
  const foreign = { "notes.md": "# Notes\n", "pkg/__init__.py": "a = 1\n" };
  const project = orphaned().write(foreign);
  const reports = FORMATS.flatMap((format) => ["--report", `${format}=out/${format}`]);
  project.git("init", "-q");
  project.msdmd(["audit", ...reports]);
  project.msdmd(["collect", "--out", "out/shop_msdmd.ts"]);
  project.git("add", ".");
  symlinkSync("notes.md", project.path("link"));
  for (const args of [
    ["collect", "--out", "notes.md"],
    ["report", "--out", "link"],
    ["report", "--out", "notes.md", "--root", "nowhere"],
    ["report", "--out", "notes.md", "--mistyped"],
    ["audit", "--report", "github=pkg/__init__.py"],
    ["run", "--report", "text=notes.md", "--mistyped"],
    ["report", "--out", "pkg"],
  ]) {
    const { status, stderr } = project.msdmd(args);
    t.same([status, /\bE[A-Z]{4,}\b/.test(stderr)], [2, false], args.join(" "));
  }
  t.equal(project.git("diff", "--name-status"), "");

  project.write({ "b.js": contracts("//", "another") });
  t.same(
    [
      project.msdmd(["audit", ...reports]).status,
      project.msdmd(["collect", "--out", "out/shop_msdmd.ts"]).status,
    ],
    [1, 0],
  );
  t.equal(project.git("diff", "--name-only", "out").trim().split("\n").length, FORMATS.length + 1);
});

t.test("a page says what it was made from, and leaves the tree clean", async (t) => {
  const project = orphaned();
  const origin = (out: string) => {
    project.msdmd(["report", "--out", out]);
    const [, text] = /<p id="origin">(.*?)<\/p>/s.exec(readFileSync(project.path(out), "utf8"))!;
    return text!
      .replace(/<.*?>/g, "")
      .replace(/\s+/g, " ")
      .trim()
      .replace(/^Made [\d-]+ [\d:]+ UTC /, "");
  };
  t.equal(origin(".msdmd/report.html"), "from files that are in no commit");
  project.git("init", "-q");
  project.git("add", ".");
  project.git("commit", "-qm", "first");
  t.equal(project.git("ls-files"), "a.js\n");
  const commit = `from commit ${project.git("rev-parse", "HEAD").slice(0, 7)}`;
  t.same([origin("page.html"), origin("page.html")], [commit, commit], "the page itself is no change");
  project.write({ "a.js": contracts("//", "other"), "new.js": "" });
  t.equal(origin("page.html"), `${commit} with uncommitted changes in 2 files`);
});
