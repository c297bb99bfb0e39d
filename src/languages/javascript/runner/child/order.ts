// What msdmd and a warm runner say to each other on descriptor 3, one JSON line at a time. Results never travel here.

/** Set for a process that is to stay warm. It names a folder that lasts as long as the process. */
export const WARM_FOLDER = "MSDMD_WARM";
export const CONTROL_DESCRIPTOR = 3;
/** A warm process is replaced after this many batches, because the runners keep something of every run. */
export const MOST_BATCHES = 300;

/** Starts a batch. Paths are absolute. */
export interface BatchOrder {
  files: string[];
  /** The files that have been edited, added or removed since the process's last batch. */
  changed: string[];
  /** The texts that stand in for the files' own. */
  overlay?: Record<string, string> | undefined;
}

/**
 * A process that is out of date exits instead of accepting an order, and msdmd gives the order to a new one.
 * A process that is unfit for another batch exits instead of saying `done`.
 */
export type WarmReply = { type: "accepted" } | { type: "done"; code: number };
