// What msdmd says to a Node process that it keeps warm for mutation. The answers are those of model/protocol/child.ts.
import type { KeyedTarget } from "../../../model/protocol/child.js";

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

/** The child asks these of msdmd, which keeps the transpiler. */
export type ModuleQuestion =
  { type: "resolve"; specifier: string; importer: string } | { type: "load"; path: string };

export interface ModuleAnswer {
  /** To `resolve`; absent where Node's own rules apply. */
  path?: string;
  /** To `load`, as CommonJS. */
  source?: string;
  error?: string;
}
