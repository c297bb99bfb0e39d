// Finds the descendants that left a check's process group, by a mark that they inherit. Only Linux shows those.
import { existsSync, readdirSync, readFileSync } from "node:fs";

// === CONTRACTS ===
// id: stray_process_is_ended
//   given: a check that passes, having started a process in a session of its own
//   then: that process is ended and the run says so, while a process that the check did not start is left alone
//   class: safety
// === END CONTRACTS ===

const LONGEST_COMMAND = 80;
const CLOCK_TICK_MS = 10;
/** A process may start another between being found and being killed. */
const MOST_SWEEPS = 10;

/** The name differs for each child, so that a check which runs msdmd passes on both marks. */
export function markOf(id: string): string {
  return `MSDMD_PROCESS_${id}`;
}

/** Kills the marked processes that `isSuspect` accepts, and returns their command lines by process id. */
export function killStrays(id: string, isSuspect: (pid: number) => boolean): Map<number, string> {
  const killed = new Map<number, string>();
  if (!existsSync("/proc/self/environ")) return killed;
  for (let sweep = 0, before = -1; sweep < MOST_SWEEPS && killed.size > before; sweep++) {
    before = killed.size;
    for (const pid of readdirSync("/proc").map(Number)) {
      try {
        if (!pid || killed.has(pid) || !isSuspect(pid)) continue;
        if (!readFileSync(`/proc/${pid}/environ`).includes(`${markOf(id)}=`)) continue;
        const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replace(/[\0\s]+/g, " ");
        process.kill(pid, "SIGKILL");
        killed.set(pid, command.trim().slice(0, LONGEST_COMMAND));
      } catch {
        // It has ended, or it is another user's.
      }
    }
  }
  return killed;
}

/** A process that has ended stays in its group until it is reaped, which in a container may be late or never. */
export function hasOnlyZombies(group: number): boolean {
  const isAlive = (pid: number): boolean => {
    try {
      const [state, , own] = statusOf(pid);
      return Number(own) === group && state !== "Z";
    } catch {
      return false;
    }
  };
  return existsSync("/proc/self/stat") && !readdirSync("/proc").map(Number).filter(Boolean).some(isAlive);
}

/** In milliseconds since 1970, to the nearest tick or two. Throws where the process is gone. */
export function startTimeOf(pid: number): number {
  const ticksSinceBoot = Number(statusOf(pid)[19]);
  const uptimeMs = parseFloat(readFileSync("/proc/uptime", "utf8")) * 1000;
  return Date.now() - uptimeMs + ticksSinceBoot * CLOCK_TICK_MS;
}

/** Throws where the process is gone. */
export function groupOf(pid: number): number {
  return Number(statusOf(pid)[2]);
}

/** The fields that follow the command's name, which may itself hold spaces and brackets. */
function statusOf(pid: number): string[] {
  const status = readFileSync(`/proc/${pid}/stat`, "utf8");
  return status.slice(status.lastIndexOf(")") + 2).split(" ");
}
