// Follows the manual's first page, block by block, as a newcomer would.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import t from "tap";
import { read, repository } from "../support/adoption.js";
import { CLI, userEnvironment } from "../support/project.js";
import { textOf } from "./pages.js";

t.test(
  "the first page takes a promise to the top rung, and the gate and the hook then guard it",
  async (t) => {
    const project = repository({ ".gitignore": "node_modules\n" }).install("msdmd");
    mkdirSync(project.path("node_modules/.bin"));
    symlinkSync(CLI, project.path("node_modules/.bin/msdmd"));
    const shell = (command: string) =>
      spawnSync("sh", ["-c", command], { cwd: project.root, env: userEnvironment(), encoding: "utf8" });

    for (const [, tag, body] of textOf("docs/first-promise.md").matchAll(/^```(\w*)\n([^]*?)^```$/gm)) {
      const [first, ...rest] = body!.trimEnd().replaceAll("\\\n", "").split("\n");
      const file = first!.split(" ")[1]!;
      if (tag === "js") project.write({ [file]: body! });
      else if (tag === "diff") {
        const without = (sign: string) =>
          rest.flatMap((line) => (line[0] === sign ? [] : line.slice(1))).join("\n");
        t.match(read(project, file), without("+"), `the diff applies to ${file}`);
        project.write({ [file]: read(project, file).replace(without("+"), without("-")) });
      } else {
        for (const command of [first!, ...rest]) {
          const { status, stdout, stderr } = shell(command);
          t.equal(status, Number(/# exits (\d+)$/.exec(command)?.[1] ?? 0), command, { stdout, stderr });
        }
      }
    }
    project.write({
      "src/cart.mjs": read(project, "src/cart.mjs").replace("Math.max(0, sum - coupon)", "sum - coupon"),
    });
    t.equal(shell("git commit -am broken").status, 1);
  },
);
