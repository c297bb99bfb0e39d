import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import t from "tap";
import { ScratchCopy } from "../../src/mutation/scratch/copy.js";
import { CopyLayout } from "../../src/mutation/scratch/layout.js";
import { Project } from "../support/project.js";

function copyOf(project: Project, overlay = new Map()) {
  return new ScratchCopy(new CopyLayout({ root: project.root, paths: [] }, []), new Project().root, overlay);
}

t.test("paths are redirected wherever they are written, and relative links read the same", async (t) => {
  const project = new Project({ ".venv/pyvenv.cfg": "", "lib/a.py": "" });
  const { root } = project;
  project.write({
    ".venv/bin/tool": `#!${root}/.venv/bin/python\n`,
    ".venv/site-packages/own.pth": `${root}/lib\n`,
    ".env": `DB=sqlite:///${root}/a.db\nOTHER=${root}-old/a\nURL=http:/${root}\n`,
  });
  symlinkSync("gone", project.path("lib/dead"));
  const copy = copyOf(project);
  t.strictSame(
    [".venv/bin/tool", ".venv/site-packages/own.pth", ".env"].map((file) =>
      readFileSync(`${copy.root}/${file}`, "utf8"),
    ),
    [
      `#!${copy.root}/.venv/bin/python\n`,
      `${copy.root}/lib\n`,
      `DB=sqlite:///${copy.root}/a.db\nOTHER=${root}-old/a\nURL=http:/${root}\n`,
    ],
  );
  t.equal(readlinkSync(`${copy.root}/lib/dead`), "gone");
  t.strictSame(copy.redirect.variables({ PATH: `/usr/bin:${root}/bin`, HOME: "/" }), {
    PATH: `/usr/bin:${copy.root}/bin`,
  });
});

t.test("every path of a list is redirected, and so is one that starts from $HOME", async (t) => {
  const project = new Project({ "my data/a": "" });
  const { root } = project;
  const home = process.env.HOME;
  t.teardown(() => void (process.env.HOME = home));
  process.env.HOME = dirname(root);
  project.write({ "test.env": `DB=\${HOME}/${basename(root)}/a.db\n` });
  const copy = copyOf(project);
  t.equal(readFileSync(`${copy.root}/test.env`, "utf8"), `DB=${copy.root}/a.db\n`);
  t.strictSame(copy.redirect.variables({ LIST: `${root}/a,${root}/b`, ONE: `${root}/my data` }), {
    LIST: `${copy.root}/a,${copy.root}/b`,
    ONE: `${copy.root}/my data`,
  });
});

t.test("an edit may add and remove files, and a reset undoes it and never follows a link", async (t) => {
  const edit = (file: string, text: string | null) => ({
    file,
    text: "",
    bytes: () => text && Buffer.from(text),
  });
  const outside = new Project({ "deep/kept": "" });
  const copy = copyOf(
    new Project({ "src/a": "1", "src/deep/b": "2", c: "3" }),
    new Map([
      ["c", null],
      ["o/p", Buffer.from("5")],
    ]),
  );
  const listing = () => readdirSync(copy.root, { recursive: true }).sort().join(" ");
  copy.reset([edit("src/a", null), edit("new/d", "4")]);
  t.equal(listing(), "new new/d o o/p src src/deep src/deep/b");
  copy.reset([edit("src", null)]);
  symlinkSync(outside.root, `${copy.root}/src`);
  copy.reset([]);
  t.strictSame(
    [listing(), existsSync(outside.path("deep/kept"))],
    ["o o/p src src/a src/deep src/deep/b", true],
  );
});

t.test("kept packages are used again, and whatever differs in them is copied anew", async (t) => {
  process.env.XDG_CACHE_HOME = new Project().root;
  delete process.env.MSDMD_NO_CACHE;
  const names = Array.from({ length: 1000 }, (_, at) => `node_modules/many/${at}`);
  const project = new Project(Object.fromEntries(names.map((name) => [name, "old"])));
  const first = copyOf(project);
  writeFileSync(`${first.root}/${names[0]}`, "bad");
  writeFileSync(`${first.root}/node_modules/stray`, "");
  writeFileSync(`${first.root}/node_modules/.vite`, "made from an edit");
  const inode = first.mirror.stampOf(project.path(names[2]));
  first.mirror.keepPackages();
  project.write({ [names[1]]: "new" });
  const second = copyOf(project);
  t.strictSame(
    names.slice(0, 3).map((name) => readFileSync(`${second.root}/${name}`, "utf8")),
    ["old", "new", "old"],
  );
  t.strictSame(readdirSync(`${second.root}/node_modules`), ["many"]);
  t.equal(second.mirror.stampOf(project.path(names[2])), inode);
});
