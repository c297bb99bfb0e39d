// Saves shrunk failures, and loads them to run first next time.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NotBound } from "../domains/domain.js";
import { passed } from "../model/rule.js";
import { isTiming, type Timing } from "../overlap/timing.js";
import { decode, encode, type Json } from "../values/codec.js";
import { formatStored, readStored, writeWhole } from "../values/store.js";
import { DEFAULT_REPLAYS } from "../fuzz/options.js";
import type { Sequence, FuzzTarget } from "../sequence/sequence.js";
import { stepsOf, type Trace } from "./trace.js";

// === CONTRACTS ===
// id: saved_failure_runs_first
//   given: a pretense failure that was saved, and a next run under another seed
//   then: the same steps fail again before any random sequence, and pass once the system is fixed
//   class: correctness
// === END CONTRACTS ===

export interface Replay {
  file: string;
  /** The seed of the run that found it. */
  seed: number;
  /** Absent when the model no longer has one of its transitions. */
  trace: Trace | undefined;
}

interface StoredReplay {
  seed: number;
  sequenceSeed: number;
  steps: { transition: string; args: Json[]; timing?: Timing }[];
}

export function loadReplays(target: FuzzTarget): Replay[] {
  const folder = folderOf(target);
  if (folder === undefined || !existsSync(folder)) return [];
  const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
  return files.sort().map((name) => {
    const file = join(folder, name);
    return readStored(
      file,
      "replay",
      (stored: StoredReplay) => ({
        file,
        seed: stored.seed,
        trace: traceOf(stored, target),
      }),
      [1, 2],
    );
  });
}

/** The file, or why there is none. A full disk must not hide the counterexample. */
export function saveReplay(target: FuzzTarget, sequence: Sequence): string | Error | undefined {
  const folder = folderOf(target);
  if (folder === undefined) return undefined;
  const steps = stepsOf(sequence.steps).map(({ rule, args, timing }) => ({
    transition: rule.name,
    args: passed(args).map((value) => encode(value, target.censor)),
    ...(timing && { timing }),
  }));
  const file = join(folder, `${digest(JSON.stringify(steps))}.json`);
  // A pretense that knows no lanes must refuse these steps, and not pass by running them one after another.
  const schemaVersion = steps.some(({ timing }) => timing) ? 2 : 1;
  const head = { schemaVersion, model: target.name, seed: target.settings.seed, sequenceSeed: sequence.seed };
  try {
    writeWhole(file, formatStored(head, "steps", steps));
    // The library is used without `msdmd init` too, and then nothing else tells git to look away.
    if (target.settings.replays === DEFAULT_REPLAYS)
      writeFileSync(join(DEFAULT_REPLAYS, ".gitignore"), "*\n");
    return file;
  } catch (error) {
    return error as Error;
  }
}

function traceOf(
  { seed, sequenceSeed, steps }: StoredReplay,
  { definition, censor }: FuzzTarget,
): Trace | undefined {
  if (!Number.isSafeInteger(seed) || !Number.isSafeInteger(sequenceSeed))
    throw new Error("a seed is missing");
  const known = steps.flatMap(({ transition, args, timing }, id) => {
    if (
      typeof transition !== "string" ||
      !Array.isArray(args) ||
      (timing !== undefined && !(isTiming(timing) && Number.isSafeInteger(timing.round)))
    )
      throw new Error(`step ${id + 1} is not whole`);
    const values = args.map((json) => decode(json, censor));
    const rule = definition.rules.find(({ name }) => name === transition);
    if (!rule || args.length > rule.arity) return [];
    return {
      id,
      rule,
      timing,
      args: Array.from({ length: rule.arity }, (_, at) => (at < values.length ? values[at] : NotBound)),
    };
  });
  return known.length === steps.length ? { seed: sequenceSeed, steps: known } : undefined;
}

function folderOf({ name, settings }: FuzzTarget): string | undefined {
  if (settings.replays === false) return undefined;
  const safe = name
    .replace(/[^\w-]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60);
  return join(settings.replays, safe === name ? name : `${safe}-${digest(name).slice(0, 6)}`);
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
