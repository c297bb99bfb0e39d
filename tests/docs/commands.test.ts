import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import t from "tap";
import { CLI, Project, userEnvironment } from "../support/project.js";
import { fenced, PAGES } from "./pages.js";

const shop = Project.copyOf("examples/shop").install("msdmd").write({ ".gitignore": "node_modules\n" });
mkdirSync(shop.path("node_modules/.bin"));
symlinkSync(CLI, shop.path("node_modules/.bin/msdmd"));
shop.git("init", "--initial-branch=main");
shop.git("add", ".");
shop.git("commit", "--message=first");
shop.git("update-ref", "refs/remotes/origin/main", "HEAD");
t.equal(shop.msdmd(["run"]).status, 0);
const pristine = new Project();
cpSync(shop.root, pristine.root, { recursive: true });

// The first page makes a project of its own, and has a test of its own.
for (const page of PAGES.filter((each) => each !== "docs/first-promise.md")) {
  const commands = fenced(page, "sh")
    .flatMap((block) => block.replaceAll("\\\n", "").split("\n"))
    .map((line) => line.replace(/^npx /, ""))
    .filter((line) => line.startsWith("msdmd "))
    // These need a test command of the reader's own. The conformance table tries the form with each runner.
    .filter((line) => !line.includes(" -- "));
  if (commands.length === 0) continue;
  t.test(`every msdmd command in ${page} works`, async (t) => {
    // Each page starts afresh in the same folder, where msdmd remembers the trials of earlier pages.
    rmSync(shop.root, { recursive: true });
    cpSync(pristine.root, shop.root, { recursive: true });
    const env = userEnvironment({ PATH: `${shop.path("node_modules/.bin")}:${process.env.PATH}` });
    for (const command of commands) {
      const { status, stdout, stderr } = spawnSync("sh", ["-c", command], {
        cwd: shop.root,
        env,
        encoding: "utf8",
      });
      t.equal(status, Number(/#.*\bexits (\d+)$/.exec(command)?.[1] ?? 0), command, { stdout, stderr });
    }
  });
}
