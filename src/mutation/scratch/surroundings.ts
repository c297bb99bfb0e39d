// Makes the empty folder of a scratch copy, with what the project has around it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { nearestHolding } from "../../project/root.js";
import { namesIn } from "./layout.js";

/** A package in a larger repository needs its history, hoisted packages, shared configuration and its siblings. */
export function makeSurroundings(root: string, home: string): void {
  const top = nearestHolding(".git", root);
  if (top !== undefined) cloneHistory(top, join(home, top));
  mkdirSync(join(home, root), { recursive: true });
  for (let inner = root; inner !== dirname(inner); inner = dirname(inner)) {
    const folder = dirname(inner);
    const isInRepository = top !== undefined && folder.length >= top.length;
    for (const name of isInRepository ? namesIn(folder) : ["node_modules", "package.json", "tsconfig.json"]) {
      const path = join(folder, name);
      if (path !== inner && name !== ".git" && existsSync(path)) symlinkSync(path, join(home, path));
    }
  }
}

/** Checks may ask git about the project. The clone borrows the objects, and has no remote to push to. */
function cloneHistory(top: string, copy: string): void {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG)/.test(name)),
  );
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "core.fsmonitor=false", ...args], { env, stdio: "ignore" });
  try {
    git("clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "--template=", top, copy);
    git("-C", copy, "config", "--remove-section", "remote.origin");
    git("-C", copy, "read-tree", "HEAD");
  } catch {
    // With no commit or no git, a check that needs either fails its clean run, which says so.
  }
}
