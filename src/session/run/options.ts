// What a caller may ask of a run.
import type { Isolation } from "../../model/config.js";
import type { RunEvent } from "../../model/reports/run.js";
import type { Shard } from "../../model/shard.js";
import type { AuditOptions } from "../audit.js";

export interface RunOptions extends Pick<AuditOptions, "root" | "strict"> {
  /** Check ids, contract ids, files and folders. Default: every check. */
  select?: string[] | undefined;
  /** Only checks that prove a contract of one of these classes. */
  classes?: string[] | undefined;
  /** Only checks with no fresh PASS. */
  changed?: boolean | undefined;
  /** Only this part of the selection. Every machine deals the parts alike. */
  shard?: Shard | undefined;
  /** Files that the caller writes reports to, which are then no check's input. */
  outputs?: string[] | undefined;
  /** Skip the checks that mutate one of these surfaces. */
  deny?: string[] | undefined;
  /** Default: one for each processor. */
  jobs?: number | undefined;
  retries?: number | undefined;
  isolation?: Isolation | undefined;
  timeoutScale?: number | undefined;
  /** For pretense models. */
  seed?: number | undefined;
  /** Ends the running checks; the report then holds those that had finished. */
  signal?: AbortSignal | undefined;
  onEvent?: ((event: RunEvent) => void) | undefined;
}

/** The user's command selects and schedules, so nothing here does. */
export interface CommandOptions extends Pick<
  RunOptions,
  "strict" | "outputs" | "timeoutScale" | "seed" | "signal"
> {
  words: string[];
  /** Leaves stdout to a report that a program will read. */
  printsToStderr: boolean;
}
