// What a caller may ask of the gate.
import type { RunOptions } from "../run/options.js";

export interface GateOptions extends Pick<
  RunOptions,
  "jobs" | "deny" | "timeoutScale" | "outputs" | "signal"
> {
  /** The git revision that the change is to be merged into. */
  against: string;
  /** Try every falsifier, and fail on any that is not caught, whatever the base made of it. */
  all?: boolean | undefined;
  /** Digests that a reviewer has given. One that is not this change's approves nothing. */
  approve?: string[] | undefined;
  /** The project's own test command, whose output goes to stderr. */
  command?: string[] | undefined;
  /** Told what the gate is doing, in a few words. */
  onStep?: ((step: string) => void) | undefined;
}
