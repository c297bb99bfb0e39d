// msdmd's side of the folder that model/protocol/ride.ts describes.
import { createHash } from "node:crypto";
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  rm,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { groupBy } from "../../model/lists/group-by.js";
import type { RideEvent, RidePlan } from "../../model/protocol/ride.js";
import { UsageError } from "../../model/usage-error.js";
import type { Job, RunContext } from "../job.js";

export class RideFolder {
  readonly path: string;
  /** How many bytes of each file of events have been read. */
  readonly #offsets = new Map<string, number>();

  constructor(jobs: Job[], selects: boolean, context: RunContext) {
    try {
      this.path = mkdtempSync(join(context.scratch, "ride-"));
      for (const name of ["events", "locks"]) mkdirSync(join(this.path, name));
      writeFileSync(join(this.path, "plan.json"), JSON.stringify(planOf(jobs, selects, context)));
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? String(error);
      throw new UsageError(
        `runners report through files, and none can be written in ${dirname(context.scratch)} (${cause}): make room there, or set TMPDIR`,
      );
    }
  }

  /** Those that have come since the last call, oldest first. */
  newEvents(): RideEvent[] {
    const lines = readdirSync(join(this.path, "events")).flatMap((name) =>
      this.#newLines(join(this.path, "events", name)),
    );
    return lines.map(eventOf).sort((a, b) => a.at - b.at);
  }

  /** A worker that crashed in a test would otherwise keep the others waiting for ever. */
  freeAbandonedLocks(): void {
    for (const name of readdirSync(join(this.path, "locks"))) {
      const lock = join(this.path, "locks", name);
      const holder = holderOf(lock);
      // Asked again, since the holder may have freed the lock and ended, and another taken it.
      if (holder !== undefined && !isAlive(holder) && holderOf(lock) === holder)
        rmSync(lock, { force: true });
    }
  }

  remove(): void {
    // A process that outlives the command may still add a file. The scratch folder goes later in any case.
    rm(this.path, { recursive: true, force: true }, () => {});
  }

  #newLines(file: string): string[] {
    const offset = this.#offsets.get(file) ?? 0;
    const bytes = Buffer.allocUnsafe(statSync(file).size - offset);
    if (bytes.length === 0) return [];
    const descriptor = openSync(file, "r");
    const length = readSync(descriptor, bytes, 0, bytes.length, offset);
    closeSync(descriptor);
    // A line with no end is still being written.
    const end = bytes.subarray(0, length).lastIndexOf("\n") + 1;
    this.#offsets.set(file, offset + end);
    return bytes.toString("utf8", 0, end).split("\n").slice(0, -1);
  }
}

function planOf(jobs: Job[], selects: boolean, { root, top, seed }: RunContext): RidePlan {
  const users = groupBy(
    jobs.flatMap(({ surfaces }) => [...new Set(surfaces)]),
    (surface) => surface,
  );
  const locksOf = ({ surfaces }: Job): string[] =>
    [...new Set(surfaces)]
      .filter((surface) => users.get(surface)!.length > 1)
      .map((surface) => createHash("sha256").update(surface).digest("hex").slice(0, 16))
      .sort();
  const files = [...groupBy(jobs, ({ file }) => join(root, file))].map(([file, own]) => [
    file,
    own.map((job) => ({ target: job.target, locks: locksOf(job), timeoutMs: job.timeoutMs })),
  ]);
  return {
    root,
    top,
    selects,
    files: Object.fromEntries(files) as RidePlan["files"],
    ...(seed !== undefined && { seed }),
  };
}

function eventOf(line: string): RideEvent {
  try {
    return JSON.parse(line) as RideEvent;
  } catch {
    const thrown = {
      message: "a runner's report to msdmd was damaged, as happens on a full disk",
      frames: [],
    };
    return { type: "trouble", thrown, runner: "", at: Date.now() };
  }
}

function holderOf(lock: string): number | undefined {
  try {
    return Number(readlinkSync(lock));
  } catch {
    return undefined;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
