// What msdmd and a warm Node process say to each other on descriptor 3. Results travel as events, as from any runner.
export const ORDERS = 3;

/** The child runs the batch in a new instance of every project module. It then says `ready`, or exits if it has side effects. */
export interface WarmOrder {
  /** The batch's folder of events. */
  folder: string;
  /** Absolute. */
  file: string;
  /** CommonJS to stand in for these absolute paths, this once. */
  overlay: Record<string, string>;
  /** Appended to the test file, to reach the target. */
  suffix: string;
}

/** The child asks these of msdmd, which keeps the transpiler. */
export type ModuleQuestion =
  { type: "resolve"; specifier: string; importer: string } | { type: "load"; path: string };

export type WarmMessage = ModuleQuestion | { type: "ready" };

export interface ModuleAnswer {
  /** To `resolve`; absent where Node's own rules apply. */
  path?: string;
  /** To `load`, as CommonJS. */
  source?: string;
  error?: string;
}
