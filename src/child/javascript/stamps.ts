// Records how a file stood when a test read it, so that msdmd can tell a later change from an earlier one.
import fs from "node:fs";
import { type Observation, STAMPS } from "../../model/protocol/observation.js";

// Taken now, before they are watched or mocked.
const { statSync } = fs;
const { timeOrigin } = performance;

export function stampOf(path: string): number {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return !stats ? STAMPS.absent : stats.isDirectory() ? STAMPS.folder : stats.ctimeMs;
  } catch {
    // A part of the path is no folder.
    return STAMPS.absent;
  }
}

/** For a file that this process is found to have read at some earlier time. */
export function earlierRead(path: string): Observation {
  const stamp = stampOf(path);
  return { type: "observed", how: "read", path, changedAt: stamp > timeOrigin ? STAMPS.unknown : stamp };
}
