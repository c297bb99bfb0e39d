// Installs the programs and packages that some tests need, once, under .tools/.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "./project.js";

/** The bin folder of a conda-forge environment with these packages, such as `python=3.12` and `pytest`. */
export function programs(...specs: string[]) {
  return join(
    installed(specs, 'micromamba create --quiet --yes --channel conda-forge --prefix "$0" "$@"'),
    "bin",
  );
}

/** A node_modules folder with these npm packages, such as `vitest@5`. */
export function modules(...specs: string[]) {
  const install = 'mkdir "$0" && cd "$0" && echo {} >package.json && npm install --no-audit --no-fund "$@"';
  return join(installed(specs, install), "node_modules");
}

/** An environment in which the programs in these folders come first. */
export function onPath(...folders: string[]) {
  return { PATH: [...folders, process.env.PATH].join(":") };
}

/** An environment with Go. Its build cache is kept, since compiling the standard library takes longer than the tests. */
export function withGo() {
  const bin = programs("go-nocgo");
  return { ...onPath(bin), GOCACHE: join(bin, "../build-cache") };
}

function installed(specs: string[], install: string) {
  // A scratch copy of the checkout has no .tools of its own, and its node_modules leads to the checkout's.
  const tools = join(realpathSync(join(CHECKOUT, "node_modules/tap")), "../../.tools");
  const folder = join(
    tools,
    createHash("sha256")
      .update(install + specs)
      .digest("hex")
      .slice(0, 12),
  );
  if (existsSync(`${folder}.done`)) return folder;
  mkdirSync(tools, { recursive: true });
  // Test files run side by side, and two may ask for the same packages.
  const once = `[ -e "$0.done" ] || { rm -rf "$0" && (${install}) && touch "$0.done"; }`;
  execFileSync("flock", [`${folder}.lock`, "sh", "-c", once, folder, ...specs], { stdio: "pipe" });
  return folder;
}
