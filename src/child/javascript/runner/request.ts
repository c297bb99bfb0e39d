// What a child that drives vitest or jest is told, beyond what every JavaScript child is.
import type { NodeRequest } from "../../../model/protocol/child.js";

/** A warm child is replaced after this many, because both runners keep something of every run. */
export const MOST_REQUESTS = 300;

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
  /** Where the runner keeps compiled modules, in place of its own cache. */
  cache: string;
  /** More requests may follow. The child says `ready` in place of ending, if it is fit for another. */
  staysWarm: boolean;
  /** The files that have been edited, added or removed since the child's last request. */
  changed: string[];
  /** For a rehearsal: the texts that stand in for the files' own. */
  overlay?: Record<string, string>;
}
