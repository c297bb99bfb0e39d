// Finds a killed check's descendants that left its process group, by a mark that they inherit. Linux only.
import { existsSync, readdirSync, readFileSync } from "node:fs";

/** The name differs for each child, so that a check which runs msdmd passes on both marks. */
export function markOf(id: string): string {
  return `MSDMD_PROCESS_${id}`;
}

export function killStrays(id: string): void {
  if (!existsSync("/proc/self/environ")) return;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (readFileSync(`/proc/${pid}/environ`).includes(`${markOf(id)}=`))
        process.kill(Number(pid), "SIGKILL");
    } catch {
      // It has ended, or it is another user's.
    }
  }
}
