// Ends process groups, and sees to it that they end even if msdmd itself is killed.
import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { hasOnlyZombies, killStrays, markOf } from "./strays.js";

// === CONTRACTS ===
// id: no_process_outlives_msdmd
//   given: a check with a grandchild that ignores TERM, and a timeout, Ctrl-C or kill -9 of msdmd
//   then: no process of the check's group is left
//   class: safety
// === END CONTRACTS ===

const GRACE_MS = 1000;
const POLL_MS = 10;

/** Its stdin closes however msdmd ends; it then kills the groups still listed and whatever bears the mark, and removes the scratch folder. */
const REAPER = `
trap '' HUP INT TERM
live=' '
while read -r change id; do
  if [ "$change" = + ]; then live="$live$id "; else live="\${live%% $id *} \${live#* $id }"; fi
done
for id in $live; do kill -KILL "-$id"; done
for file in $(grep -lsF "$2=" /proc/[0-9]*/environ); do pid=\${file#/proc/}; kill -KILL "\${pid%/*}"; done
rm -rf "$1"`;

export class Groups {
  /** Every child carries its mark, and so does whatever a child starts. */
  readonly id = randomBytes(8).toString("hex");
  /** By process id, since one that is slow to die is found again by the next search. */
  readonly #strays = new Map<number, string>();
  readonly #reaper: ChildProcess;

  constructor(scratch: string) {
    this.#reaper = spawn("/bin/sh", ["-c", REAPER, "msdmd-reaper", scratch, markOf(this.id)], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    // Without the reaper, groups still end on every path but kill -9.
    this.#reaper.on("error", () => {}).stdin!.on("error", () => {});
    this.#reaper.unref();
  }

  add(leader: number): void {
    this.#reaper.stdin!.write(`+ ${leader}\n`);
  }

  /** TERM, a short grace, KILL. Call it once for each `add`. */
  async end(leader: number): Promise<void> {
    if (signalGroup(leader, "SIGTERM")) {
      const limit = performance.now() + GRACE_MS;
      while (performance.now() < limit && signalGroup(leader, 0) && !hasOnlyZombies(leader))
        await sleep(POLL_MS);
      signalGroup(leader, "SIGKILL");
    }
    this.forget(leader);
  }

  /** In place of `end`, for a group that may live on. */
  forget(leader: number): void {
    this.#reaper.stdin!.write(`- ${leader}\n`);
  }

  /** Kills the processes that carry the mark of `id` and that `isSuspect` accepts. */
  endStrays(id: string, isSuspect: (pid: number) => boolean = () => true): void {
    for (const [pid, command] of killStrays(id, isSuspect))
      if (!this.#strays.has(pid)) this.#strays.set(pid, command);
  }

  /** The command lines of the processes that had left their groups and were ended, since the last call. */
  takeStrays(): string[] {
    const commands = [...this.#strays.values()];
    this.#strays.clear();
    return commands;
  }

  close(): void {
    this.endStrays(this.id);
    this.#reaper.stdin!.end();
  }
}

/** False where the group is empty. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    // A negative pid addresses the group, so grandchildren die with the check.
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}
