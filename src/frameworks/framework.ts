// All that msdmd needs to know of a test framework.
import type { Running } from "../executor/runtime.js";
import type { Discovery } from "./discovery.js";

export interface Framework {
  readonly name: string;
  /** The name of its language. */
  readonly language: string;
  readonly discovery: Discovery;
  /** Loaded only once a check is to run, so that the audit never pays for it. */
  running(this: void): Promise<{ running: Running }>;
}
