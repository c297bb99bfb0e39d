// Runs one command of the built CLI in a fresh project, with an empty cache.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { MutationReport } from "../../src/mutation/report.js";
import { CLI } from "../speed/row.js";

export type Files = Record<string, string>;

export interface Timed {
  report: MutationReport;
  seconds: number;
  cpuSeconds: number;
}

export function inProject(files: Files, args: string[]): Timed {
  const home = mkdtempSync(join(tmpdir(), "msdmd-bench-"));
  const root = join(home, "project");
  try {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    }
    const timed = [
      "-c",
      'TIMEFORMAT="%R %U %S"; time "$@"',
      "-",
      process.execPath,
      CLI,
      ...args,
      "--format",
      "json",
    ];
    const env = { ...process.env, XDG_CACHE_HOME: join(home, "cache"), LC_NUMERIC: "C" };
    const { stdout, stderr } = spawnSync("bash", timed, {
      cwd: root,
      env,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (stdout === "") throw new Error(stderr);
    const [seconds, user, system] = stderr.trim().split("\n").at(-1)!.split(" ").map(Number) as [
      number,
      number,
      number,
    ];
    return { report: JSON.parse(stdout) as MutationReport, seconds, cpuSeconds: user + system };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
