// The inputs that count against every test file of a runner, and that a warm process cannot take up again.
import fs from "node:fs";
import type { Observation } from "../../../../model/protocol/ride.js";
import { keyOf } from "./inputs.js";
import type { CurrentRide } from "./current-ride.js";
import type { BatchOrder } from "./order.js";

// === CONTRACTS ===
// id: warm_runner_runs_no_old_code
//   given: a warm vitest or jest, and a file that has changed since it was read, whether or not msdmd was told
//   then: a module is dropped before the next run, and a change to the configuration or a new file ends the process
//   class: evidence
// === END CONTRACTS ===

// Taken now, before they are watched or mocked.
const { readdirSync, statSync } = fs;

export class SharedInputs {
  readonly #observations = new Map<string, Observation>();
  /** How each file that the process has read, shared or not, stood at the time. */
  readonly #stamps = new Map<string, string>();
  readonly #listings = new Map<string, string>();

  constructor(readonly ride: CurrentRide) {}

  add(observation: Observation): void {
    if (this.#observations.has(keyOf(observation))) return;
    this.#observations.set(keyOf(observation), observation);
    this.ride.send(observation);
  }

  has(path: string): boolean {
    return this.#observations.has(`read ${path}`);
  }

  /** Call it as soon as anything is observed, so that no later change goes unnoticed. */
  stamp(observation: Observation): void {
    if (observation.how === "read" && !this.#stamps.has(observation.path))
      this.#stamps.set(observation.path, stampOf(observation.path));
    else if (observation.how === "listed") this.#listings.set(observation.path, listingOf(observation.path));
  }

  /**
   * Starts a warm process's next run: reports the shared inputs again, and returns the other files that have changed.
   * Undefined where one of the shared inputs has changed, or a file has come or gone, which alters what imports mean.
   */
  renew({ files, changed: announced }: BatchOrder): string[] | undefined {
    const altered = [...this.#stamps].flatMap(([path, stamp]) => (stampOf(path) === stamp ? [] : path));
    const unread = files.filter((file) => !this.#stamps.has(file));
    const changed = [...new Set([...altered, ...announced, ...unread])];
    const needsNewProcess = (path: string): boolean => {
      const stats = statOf(path);
      const stamp = this.#stamps.get(path);
      if (!stats || stamp === "" || this.has(path)) return true;
      return stamp === undefined && !(stats.birthtimeMs > 0 && stats.birthtimeMs < performance.timeOrigin);
    };
    if (changed.some(needsNewProcess)) return undefined;
    if ([...this.#listings].some(([folder, listing]) => listingOf(folder) !== listing)) return undefined;
    for (const path of altered) this.#stamps.set(path, stampOf(path));
    for (const observation of this.#observations.values()) this.ride.send(observation);
    return changed;
  }
}

export function isFile(path: string): boolean {
  return !!statOf(path)?.isFile();
}

/** Empty for a file that is not there. */
function stampOf(path: string): string {
  const stats = statOf(path);
  return !stats ? "" : stats.isDirectory() ? "folder" : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

function listingOf(folder: string): string {
  return statOf(folder)?.isDirectory() ? readdirSync(folder).join("/") : "";
}

function statOf(path: string): fs.Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A part of the path is no folder.
    return undefined;
  }
}
