// Installs the programs and packages that some tests need, once, in the user's cache folder.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Outside the checkout, so that a fresh clone and the scratch copy of each trial install nothing again. */
const TOOLCHAINS = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "msdmd-toolchains");

/** Ends a test, which `npm test` then counts as skipped. `remedy` names the toolchain and says how to get it. */
export function missingToolchain(remedy: string): never {
  throw new Error(`missing toolchain: ${remedy}`);
}

/** For a program that only the system's package manager can install. */
export function systemProgram(name: string, debianPackage: string) {
  if (spawnSync("sh", ["-c", 'command -v "$0"', name]).status === 0) return name;
  return missingToolchain(`${name}: install it, on Debian with \`apt-get install ${debianPackage}\``);
}

/** The bin folder of a conda-forge environment with these packages, such as `python=3.12` and `pytest`. */
export function programs(...specs: string[]) {
  const install = 'micromamba create --quiet --yes --channel conda-forge --prefix "$0" "$@"';
  return join(installed(specs, install, "put micromamba on PATH, with access to conda-forge"), "bin");
}

/** A node_modules folder with these npm packages, such as `vitest@5`. */
export function modules(...specs: string[]) {
  const install = 'mkdir "$0" && cd "$0" && echo {} >package.json && npm install --no-audit --no-fund "$@"';
  return join(installed(specs, install, "give npm access to its registry"), "node_modules");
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

function installed(specs: string[], install: string, remedy: string) {
  const folder = join(
    TOOLCHAINS,
    createHash("sha256")
      .update(install + specs)
      .digest("hex")
      .slice(0, 12),
  );
  if (existsSync(`${folder}.done`)) return folder;
  mkdirSync(TOOLCHAINS, { recursive: true });
  // Test files run side by side, and two may ask for the same packages.
  const once = `[ -e "$0.done" ] || { rm -rf "$0" && (${install}) && touch "$0.done"; }`;
  const lock = systemProgram("flock", "util-linux");
  const { status, stderr } = spawnSync(lock, [`${folder}.lock`, "sh", "-c", once, folder, ...specs]);
  if (status === 0) return folder;
  const lastLine = stderr.toString().trim().split("\n").at(-1);
  return missingToolchain(`${specs.join(" ")}: ${remedy} (${lastLine!.replace(folder, "sh")})`);
}
