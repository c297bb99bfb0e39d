// What a scratch copy has beside the repository's files: its history, and the packages installed above it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitEnvironment } from "./layout.js";

const LOOKED_UP = ["node_modules", "package.json", "tsconfig.json"];

/** Makes the folders above `top`, with links to what tools look for on their way up. */
export function makeSurroundings(top: string, home: string): void {
  mkdirSync(dirname(home + top), { recursive: true });
  for (let inner = top; inner !== dirname(inner); inner = dirname(inner))
    for (const path of LOOKED_UP.map((name) => join(dirname(inner), name)))
      if (path !== inner && existsSync(path)) symlinkSync(path, home + path);
}

/** Checks may ask git about the project. The clone, in an empty folder, borrows the objects and has no remote to push to. */
export function cloneHistory(repository: string, copy: string): void {
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "core.fsmonitor=false", ...args], { env: gitEnvironment(), stdio: "ignore" });
  try {
    git("clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "--template=", repository, copy);
    git("-C", copy, "config", "--remove-section", "remote.origin");
    git("-C", copy, "read-tree", "HEAD");
  } catch {
    // With no commit or no git, a check that needs either fails its clean run, which says so.
  }
}
