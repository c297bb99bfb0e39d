// What resolving a call gives: a target, or why there is none.
import type { ObstacleWording } from "../../languages/reading.js";
import type { CallTarget } from "../../model/graph.js";
import type { Obstacle } from "../../model/source.js";
import type { Position } from "./positions.js";

export const PREFIX = "self::";

export interface Resolved {
  target: CallTarget;
  /** Every test and suite that is part of this one check. */
  covers: Position[];
}

export interface Unresolved {
  reason: string;
  remedy: string;
}

export type Resolution = Resolved | Unresolved;

const OBSTACLES: Record<Obstacle, [string, string]> = {
  nested: ["is a nested function", "move it to the top level of the file"],
  generator: ["is a generator, so calling it would not run its body", "make it an ordinary function"],
  parameters: [
    "has required parameters that no framework supplies",
    "give them defaults, or register it with test()",
  ],
  fixture: ["is a fixture, not a test", "name a test that uses it"],
  "not-collected": ["is not a test that its runner would collect", "name it as that runner expects"],
  "not-a-function": [
    "is not a function",
    "name a function, a test method, a test class, a test's or suite's title or a pretense witness",
  ],
};

export function blocked(name: string, obstacle: Obstacle, wording?: ObstacleWording): Unresolved {
  const [reason, remedy] = wording?.[obstacle] ?? OBSTACLES[obstacle];
  return { reason: `"${name}" ${reason}`, remedy };
}

export function ambiguous(reason: string, rivals: { line: number }[], remedy: string): Unresolved {
  const lines = [...new Set(rivals.map(({ line }) => line))].sort((a, b) => a - b);
  return { reason: `${reason} (lines ${lines.slice(0, 5).join(", ")})`, remedy };
}
