// Makes a throwaway project, and times the built CLI or any other command in it.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { MutationReport } from "../../src/mutation/report.js";
import { CLI } from "../speed/row.js";

export type Files = Record<string, string>;

export interface Timed {
  seconds: number;
  stdout: string;
  status: number | null;
}

/** The project has a cache folder of its own, which starts empty. */
export function withProject<Result>(files: Files, work: (root: string) => Result): Result {
  const home = mkdtempSync(join(tmpdir(), "msdmd-bench-"));
  const root = join(home, "project");
  try {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    }
    timed(root, ["git", "init", "--quiet"]);
    return work(root);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export function timed(root: string, [command, ...args]: string[], more: NodeJS.ProcessEnv = {}): Timed {
  const env = { ...process.env, XDG_CACHE_HOME: join(root, "../cache"), ...more };
  const startedAt = performance.now();
  const { stdout, status } = spawnSync(command!, args, {
    cwd: root,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return { seconds: (performance.now() - startedAt) / 1000, stdout, status };
}

export function mutateIn(
  root: string,
  args: string[],
  env = {},
): { report: MutationReport; seconds: number } {
  const { stdout, seconds } = timed(
    root,
    [process.execPath, CLI, "mutate", ...args, "--format", "json"],
    env,
  );
  return { report: JSON.parse(stdout) as MutationReport, seconds };
}

/** The seconds that `mutate --quick` takes to verify every contract. */
export function secondsToVerify(root: string, env = {}, ...select: string[]): number {
  const { report, seconds } = mutateIn(root, ["--quick", ...select], env);
  if (!report.ok) throw new Error(JSON.stringify(report.contracts.find(({ verified }) => !verified)));
  return seconds;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}
