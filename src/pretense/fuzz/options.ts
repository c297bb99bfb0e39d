// What a run of fuzzing can be told, and the defaults.
import { randomInt } from "node:crypto";
import { ModelError, refuseUnknownKeys } from "../errors.js";
import type { Secret } from "../values/secrets.js";
import { show } from "../values/show.js";
import { harnessHook } from "../sequence/hook.js";

export interface FuzzOptions<System = unknown, Collaborators = unknown> {
  /** Overrides the model's name. */
  name?: string;
  /** The default is random, and is reported. `msdmd run --seed N` overrides it. */
  seed?: number;
  /** How many sequences to try. The default is 100. */
  runs?: number;
  /** The longest sequence. The default is 50. */
  steps?: number;
  /** False walks blindly, where the default goes back to what was seldom reached. */
  guided?: boolean;
  /** In how many lanes calls may overlap. The default is 1: they do not. */
  concurrency?: number;
  /** How long calls may stand still before that is a deadlock; ten times this while a timer or a request is outstanding. The default is 1. */
  deadlockSeconds?: number;
  /** Called after each sequence. The default calls the system's `Symbol.asyncDispose` or `Symbol.dispose`. */
  teardown?: (system: System, collaborators: Collaborators) => unknown;
  /** The folder for replays, or false for none. The default is `.msdmd/replays`. */
  replays?: string | false;
  /** Kept out of replays and reports. */
  secrets?: readonly Secret[];
  /** Goes on after a failure, to report each different one. */
  keepGoing?: boolean;
  /** When to stop shrinking a failure. The default is 5. */
  shrinkSeconds?: number;
}

export type FuzzSettings = FuzzOptions & Required<Omit<FuzzOptions, "name" | "teardown">>;

export const DEFAULT_REPLAYS = ".msdmd/replays";

const MOST_LANES = 16;

const DEFAULTS = {
  runs: 100,
  steps: 50,
  guided: true,
  concurrency: 1,
  deadlockSeconds: 1,
  replays: DEFAULT_REPLAYS,
  secrets: [],
  keepGoing: false,
  shrinkSeconds: 5,
};

export function settingsOf(options: FuzzOptions): FuzzSettings {
  refuseUnknownKeys("fuzz's options", options, ["name", "seed", "teardown", ...Object.keys(DEFAULTS)]);
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const settings = { ...DEFAULTS, ...given, seed: harnessHook()?.seed ?? options.seed ?? randomInt(2 ** 31) };
  if (!Number.isSafeInteger(settings.seed))
    throw new ModelError(`seed must be a whole number, not ${show(settings.seed)}`);
  for (const key of ["runs", "steps"] as const) {
    if (!Number.isSafeInteger(settings[key]) || settings[key] < 1) {
      throw new ModelError(
        `${key} must be a whole number from 1, not ${show(settings[key])}: zero steps prove nothing`,
      );
    }
  }
  const { concurrency, deadlockSeconds } = settings;
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MOST_LANES)
    throw new ModelError(
      `concurrency must be a whole number from 1 to ${MOST_LANES}, not ${show(concurrency)}`,
    );
  if (concurrency > 1 && settings.steps < 2)
    throw new ModelError("with concurrency, steps must be 2 or more");
  if (typeof deadlockSeconds !== "number" || !(deadlockSeconds > 0))
    throw new ModelError(`deadlockSeconds must be a number above 0, not ${show(deadlockSeconds)}`);
  if (typeof settings.guided !== "boolean")
    throw new ModelError(`guided must be true or false, not ${show(settings.guided)}`);
  if (!(settings.shrinkSeconds >= 0)) throw new ModelError(`shrinkSeconds must be 0 or more`);
  return settings;
}
