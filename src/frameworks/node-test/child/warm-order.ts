// What msdmd says to a Node process that it keeps warm for mutation. The answers are those of protocol.ts.
import type { KeyedTarget } from "../../../model/protocol.js";

/** The child runs the target in a new instance of every project module, then says `ready`, or exits if it is soiled. */
export interface WarmOrder {
  /** Absolute. */
  file: string;
  target: KeyedTarget;
  /** CommonJS to stand in for these absolute paths, this once. */
  overlay: Record<string, string>;
  /** Appended to the test file, to reach the target. */
  suffix: string;
}
