// What the package holds, and what it needs beside it.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { contracts } from "../support/blocks.js";
import { CHECKOUT, Project, userEnvironment } from "../support/project.js";

const read = (file: string) => readFileSync(join(CHECKOUT, file), "utf8");

/** The built files, in a folder from which no other package can be found. */
function installedAlone() {
  const folder = new Project({ "package.json": read("package.json") });
  cpSync(join(CHECKOUT, "dist"), folder.path("dist"), { recursive: true });
  return folder;
}

function node(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, args, { cwd, env: userEnvironment(), encoding: "utf8" });
}

t.test("the command and the API load their libraries with no other package installed", async (t) => {
  const msdmd = installedAlone();
  const { root } = new Project({ "a.py": Buffer.from(`# café\n${contracts("#", "promise")}`, "latin1") });
  t.match(node(root, msdmd.path("dist/cli.cjs"), "audit"), { status: 1, stdout: /1 contract/, stderr: /^$/ });
  t.match(node(root, msdmd.path("dist/cli.cjs"), "completion"), { status: 0, stderr: /^$/ });
  const other = new Project({ "b.py": Buffer.from(`\uFEFF${contracts("#", "wide")}`, "utf16le") });
  const script = "import(process.argv[1]).then((m) => m.audit()).then((r) => console.log(r.contracts[0].id))";
  t.equal(node(other.root, "-e", script, msdmd.path("dist/index.js")).stdout, "wide\n");
});

t.test("the hook loads no library bundle for a project in UTF-8", async (t) => {
  const msdmd = installedAlone();
  rmSync(msdmd.path("dist/libraries"), { recursive: true });
  const project = new Project({
    "msdmd.json": "\uFEFF{}",
    "a.ts": `// café\n${contracts("//", "promise")}`,
    "a.test.ts": 'import test from "node:test";\ntest("a", () => {});\n',
  });
  project.git("init", "--quiet");
  project.git("add", "--all");
  t.match(node(project.root, msdmd.path("dist/cli.cjs"), "audit", "--staged"), {
    status: 1,
    stdout: /1 contract/,
    stderr: /^$/,
  });
});

t.test("the notices give the licence of what is bundled, and of nothing else", async (t) => {
  const notices = read("dist/THIRD-PARTY-NOTICES.txt");
  const listed = [...notices.matchAll(/^={80}\n(\S+) \d/gm)].map(([, name]) => name!);
  const asBundles = listed.map((name) => `${name.replace("@", "").replace("/", "-")}.cjs`);
  const bundles = readdirSync(join(CHECKOUT, "dist/libraries")).filter((file) => file.endsWith(".cjs"));
  t.strictSame(
    bundles.filter((file) => !asBundles.includes(file)),
    [],
  );
  for (const file of ["typescript/LICENSE.txt", "picomatch/LICENSE", "cliui/LICENSE.txt"])
    t.ok(notices.includes(read(`node_modules/${file}`).replaceAll("\r\n", "\n").trim()), file);
  t.strictSame(
    listed.filter((name) => ["esbuild", "tap", "prettier"].includes(name)),
    [],
  );
});
