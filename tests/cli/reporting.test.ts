import { readFileSync } from "node:fs";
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
