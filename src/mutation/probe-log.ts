// Reads what the probes in edited files, and the watcher that they start, have written during a run.
import { readFileSync } from "node:fs";
import type { ProbeEvent, WatchedSlip } from "../model/probe-event.js";

export class ProbeLog {
  readonly slips: WatchedSlip[] = [];
  readonly #fired = new Map<number, Set<number>>();

  constructor(path: string) {
    // What follows the last line end is a write that a kill cut short.
    for (const line of readFileSync(path, "utf8").split("\n").slice(0, -1)) {
      const event = JSON.parse(line) as ProbeEvent;
      if ("probe" in event) this.#fired.set(event.tag, this.fired(event.tag).add(event.probe));
      else this.slips.push(event);
    }
  }

  /** Probe 0 fires when the file with that tag is loaded. */
  fired(tag: number): Set<number> {
    return this.#fired.get(tag) ?? new Set();
  }
}
