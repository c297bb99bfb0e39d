import { symlinkSync } from "node:fs";
import t from "tap";
import { contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

function declaring(files: string[]) {
  const marker = (file: string) => (/\.(py|sh)$/.test(file) ? "#" : file.endsWith(".sql") ? "--" : "//");
  return Object.fromEntries(files.map((file, n) => [file, contracts(marker(file), `promise_${n}`)]));
}

const filesRead = (project: Project) => project.json(["audit"]).contracts.map(({ file }: any) => file);

t.test("other people's files and build output are skipped, with git and without", async (t) => {
  const read = [".eleventy.js", "db/schema.sql", "lib/main.go", "run.sh", "src/build/steps.ts"];
  const skipped = [
    ".agents/skill.py",
    ".venv/a.py",
    "build/a.js",
    "dist/a.js",
    "env/lib/a.py",
    "node_modules/a/a.js",
    "notes.txt",
    "packages/a/dist/a.js",
    "src/__pycache__/a.py",
  ];
  const project = new Project({
    ...declaring([...read, ...skipped]),
    "env/pyvenv.cfg": "",
    "packages/a/package.json": "{}",
  });
  symlinkSync(new Project(declaring(["outside.js"])).path("outside.js"), project.path("src/outside.js"));
  symlinkSync("../run.sh", project.path("src/again.sh"));
  t.strictSame(filesRead(project), read);
  project.git("init");
  project.git("add", ".");
  t.strictSame(filesRead(project), read);
});

t.test("under git, the files are those that it tracks or would track", async (t) => {
  const project = new Project({
    ...declaring(["forced.js", "ignored.js", "untracked.js"]),
    ".gitignore": "forced.js\nignored.js\n",
  });
  project.git("init");
  project.git("add", "--force", "forced.js");
  t.strictSame(filesRead(project), ["forced.js", "untracked.js"]);
});

t.test("include, exclude, tests and harness choose the files and their roles", async (t) => {
  const test = "export function testIt() {}\n";
  const project = new Project({
    ...declaring(["app/a.js", "app/old/b.js", "app/old/kept.js", "other/c.js"]),
    "app/a.check.js": test,
    "app/tooling.check.js": test,
    "msdmd.json": JSON.stringify({
      include: ["app"],
      exclude: ["app/old", "!app/old/kept.js"],
      tests: ["**/*.check.js"],
      harness: ["app/tooling.*"],
    }),
  });
  const { contracts, gaps, excusedTests } = project.json(["audit"]);
  t.strictSame(
    contracts.map(({ file }: any) => file),
    ["app/a.js", "app/old/kept.js"],
  );
  t.strictSame(
    gaps.map(({ kind, file }: any) => `${kind} ${file}`),
    ["undeclared-check app/a.check.js", "unproven-contract app/a.js", "unproven-contract app/old/kept.js"],
  );
  t.strictSame(excusedTests, { harness: 1, undeclared: 0 });
});
