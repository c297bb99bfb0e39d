// Reads what the probes in edited files, and the watcher that they start, have written during a run.
import { readFileSync, rmSync } from "node:fs";
import type { ProbeEvent, WatchedSlip } from "../model/probe-event.js";

export class ProbeLog {
  readonly slips: WatchedSlip[] = [];
  /** A line was cut short, as under a limit on the size of files, so something may be missing. */
  readonly isDamaged: boolean = false;
  readonly #fired = new Map<number, Set<number>>();

  /** It removes the file, which tells a watcher in a warm process to stop. */
  constructor(path: string) {
    for (const line of readFileSync(path, "utf8").split("\n").filter(Boolean)) {
      const event = eventIn(line);
      if (!event) this.isDamaged = true;
      else if ("probe" in event) this.#fired.set(event.tag, this.fired(event.tag).add(event.probe));
      else this.slips.push(event);
    }
    rmSync(path);
  }

  /** Probe 0 fires when the file with that tag is loaded. */
  fired(tag: number): Set<number> {
    return this.#fired.get(tag) ?? new Set();
  }
}

function eventIn(line: string): ProbeEvent | undefined {
  try {
    return JSON.parse(line) as ProbeEvent;
  } catch {
    return undefined;
  }
}
