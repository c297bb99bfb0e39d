// What a child that drives vitest or jest is told, beyond what every JavaScript child is.
import type { NodeRequest } from "../../../model/protocol.js";

export interface RunnerRequest extends Omit<NodeRequest, "format"> {
  /** The folder of the project's own copy of the runner. */
  runner: string;
  /** The configuration file that the project's test script names. */
  config?: string;
  /** Appended to the test file, to hand over the functions that are to run. Empty where there are none. */
  exposure: string;
  /** How long the work that a check left behind is waited for. */
  lingerMs: number;
  /** The child's own temporary folder. */
  scratch: string;
}
