// What msdmd and a child say to each other, one JSON line at a time, on a channel that is not stdout.
// The child starts each line with the token of its request, so that stray writes are never taken for a result.
import type { CallTarget } from "../graph.js";
import type { Outcome, Thrown } from "../outcome.js";
import type { Observation } from "./ride.js";

export interface KeyedTarget {
  key: number;
  target: CallTarget;
}

/** The first line that a JavaScript child reads. */
export interface NodeRequest {
  token: string;
  root: string;
  /** The top of the repository, else the root. Files under it are observed, since sibling packages are inputs too. */
  top: string;
  /** Absolute. */
  file: string;
  format: "module" | "commonjs";
  targets: KeyedTarget[];
  seed?: number;
  /** The shortest among the targets. */
  timeoutMs?: number;
}

export type { Observation };

/** Paths are absolute, in frames too: the executor keeps those of the project. */
export type ChildMessage =
  /** The check's own time starts. A target that was registered several times starts and ends once for each. */
  | { type: "start"; key: number }
  | { type: "end"; key: number; outcome: Outcome }
  /** Shared set-up or tear-down is under way, which is charged to no check. */
  | { type: "shared" }
  | { type: "load-failed"; thrown: Thrown }
  /** Something went wrong outside any check's own flow, so no PASS from this process can be trusted. */
  | { type: "trouble"; thrown: Thrown }
  | Observation
  | { type: "sequence"; label: string }
  | { type: "step"; description: string }
  // The rest come from Python processes, which fork on request.
  /** `shared` maps each target's key to the fixtures that it shares with others. */
  | { type: "ready"; canFork: boolean; shared?: Record<number, string[]>; version?: string }
  | { type: "reaped"; id: string; code: number | null; signal: string | null };
