// Finds the git repository that holds a project, and asks git about it.
import { spawnSync, type SpawnSyncOptions, type SpawnSyncReturns } from "node:child_process";
import { relative, resolve, sep } from "node:path";
import { UsageError } from "../../model/usage-error.js";
import { nearestHolding } from "../root.js";

export interface Repository {
  /** The top of the working tree. Git runs there, since a hook's variables are relative to it. */
  top: string;
  /** From there to the project's root: empty, or ending in a slash. */
  prefix: string;
  spawn(args: string[], options?: SpawnSyncOptions): SpawnSyncReturns<Buffer>;
  /** The output of a command that has to succeed. */
  read(args: string[]): string;
  /** The one-line output of a command whose failure means no. */
  ask(args: string[]): string | undefined;
}

export function repositoryOf(root: string): Repository | undefined {
  const { GIT_DIR: _dir, GIT_INDEX_FILE: _index, GIT_WORK_TREE: named, ...unhooked } = process.env;
  const top = nearestHolding(".git", root) ?? (named && resolve(named));
  if (!top) return undefined;
  // The hook of an enclosing repository, as a submodule has, speaks of that repository's index.
  const here = top === process.cwd() ? undefined : nearestHolding(".git", process.cwd());
  const env = here !== undefined && top.startsWith(here + sep) ? unhooked : process.env;

  function spawn(args: string[], options?: SpawnSyncOptions): SpawnSyncReturns<Buffer> {
    const result = spawnSync("git", ["--literal-pathspecs", "-c", "core.fsmonitor=false", ...args], {
      cwd: top,
      env,
      maxBuffer: Infinity,
      ...options,
      encoding: "buffer",
    });
    if ((result.error as NodeJS.ErrnoException | undefined)?.code === "ENOENT")
      throw new UsageError("this needs git, which is not on PATH");
    return result;
  }

  return {
    top,
    prefix: top === root ? "" : `${relative(top, root).replaceAll(sep, "/")}/`,
    spawn,
    read(args) {
      const result = spawn(args);
      if (result.status !== 0) throw gitFailure(args[0]!, result);
      return result.stdout.toString();
    },
    ask(args) {
      const { status, stdout } = spawn(args);
      return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
    },
  };
}

export function requireRepository(root: string, flag: string): Repository {
  const repository = repositoryOf(root);
  if (!repository) throw new UsageError(`${flag} needs a git repository, and ${root} is not in one`);
  return repository;
}

export function gitFailure(command: string, { stderr, error }: SpawnSyncReturns<Buffer>): UsageError {
  const cause = stderr?.toString().replace(/\s+/g, " ").trim() || error?.message || "it gave no reason";
  return new UsageError(`git ${command} failed: ${cause}`);
}
