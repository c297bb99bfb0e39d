// A JavaScript plug-in's side of model/protocol/ride.ts.
import fs from "node:fs";
import type { CollectedTest, PlannedTarget, RideMessage, RidePlan } from "../../model/protocol/ride.js";
import { isNamedBy } from "../../model/test-id.js";

// Taken now, before a test can mock or fake them.
const { closeSync, openSync, readFileSync, symlinkSync, unlinkSync, writeSync } = fs;
const { stringify } = JSON;
const { setTimeout } = globalThis;
const { now } = Date;

const LOCK_POLL_MS = 2;

export const SNAPSHOTS_WRITTEN = "snapshots were written, not compared: run again without updating";

export class Ride {
  readonly plan: RidePlan;
  readonly #events: number;

  /**
   * Undefined where msdmd is not riding along. A runner's own process makes a `newRunnerId`, and hands it to its
   * workers. `runtime` names what runs the tests, with its version.
   */
  static open(
    runner: string,
    folder = process.env["MSDMD_RIDE"],
    runtime: Record<string, string> = { node: process.versions.node },
  ): Ride | undefined {
    return folder && fs.existsSync(`${folder}/plan.json`) ? new Ride(runner, folder, runtime) : undefined;
  }

  private constructor(
    readonly runner: string,
    readonly folder: string,
    readonly runtime: Record<string, string>,
  ) {
    this.plan = JSON.parse(readFileSync(`${folder}/plan.json`, "utf8")) as RidePlan;
    this.#events = openSync(`${folder}/events/${newRunnerId()}`, "a");
  }

  readonly send = (message: RideMessage): void => {
    const versions = message.type === "runner-started" && {
      versions: { ...this.runtime, ...message.versions },
    };
    const bytes = Buffer.from(`${stringify({ ...message, ...versions, runner: this.runner, at: now() })}\n`);
    for (let sent = 0; sent < bytes.length;) sent += writeSync(this.#events, bytes, sent);
  };

  /** For a process that outlives its batch. */
  close(): void {
    closeSync(this.#events);
  }

  targetsOf(file: string, test: Omit<CollectedTest, "key">): PlannedTarget[] {
    return this.plan.files[file]?.filter(({ target }) => isNamedBy(target, test)) ?? [];
  }

  /** Waits until no other test holds one of the targets' surfaces. Resolves to the function that frees them. */
  async takeTurn(targets: PlannedTarget[]): Promise<() => void> {
    const locks = [...new Set(targets.flatMap((each) => each.locks))]
      .sort()
      .map((name) => `${this.folder}/locks/${name}`);
    for (const lock of locks)
      while (!tryLock(lock)) await new Promise((resolve) => setTimeout(resolve, LOCK_POLL_MS));
    return () => locks.splice(0).forEach((lock) => unlinkSync(lock));
  }
}

export function newRunnerId(): string {
  return `${process.pid}-${process.hrtime.bigint()}`;
}

/** `env` with a script that every Node process under it loads first. */
export function withPreload(env: NodeJS.ProcessEnv, script: string): NodeJS.ProcessEnv {
  const option = `--require ${stringify(script)}`;
  const options = env["NODE_OPTIONS"] ?? "";
  return options.includes(option) ? env : { ...env, NODE_OPTIONS: `${option} ${options}`.trim() };
}

/** A holder that has died leaves its lock behind, which msdmd removes. */
function tryLock(lock: string): boolean {
  try {
    symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
