// A temporary folder for the benchmark's repositories.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "msdmd-bench-")));
if (process.env["KEEP"]) console.error(`keeping ${scratch}`);
else process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A git repository with these files committed. */
export function repositoryOf(name: string, files: Iterable<[path: string, text: string]>): string {
  const root = mkdtempSync(join(scratch, `${name}-`));
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  git(root, "init");
  git(root, "add", ".");
  git(
    root,
    "-c",
    "user.name=bench",
    "-c",
    "user.email=bench@example.invalid",
    "-c",
    "gc.auto=0",
    "commit",
    "-m",
    "generated",
  );
  return root;
}

export function git(cwd: string, ...args: string[]): void {
  execFileSync("git", args, {
    cwd,
    stdio: "pipe",
    env: { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" },
    maxBuffer: Infinity,
  });
}
