// Looks for failures: saved replays first, then seeded random sequences.
import { ModelError } from "../errors.js";
import { refuseContradiction } from "./contradiction.js";
import { type FoundFailure, headlineOf } from "../report/finding.js";
import { signatureOf } from "../sequence/judge.js";
import { loadReplays, saveReplay } from "../replay/replays.js";
import { rerun } from "../replay/rerun.js";
import type { Sequence, FuzzTarget } from "../sequence/sequence.js";
import { shrink } from "../shrink/shrink.js";
import { Progress, type StatesReached } from "../guide/progress.js";
import { walk } from "./walk.js";

export interface FuzzReport {
  name: string;
  seed: number;
  runs: number;
  steps: number;
  /** How often each transition ran in the random sequences. */
  transitions: Record<string, number>;
  states: StatesReached;
  /** The saved replays that ran as they were written, and those that no longer fit the model. */
  replays: { ran: string[]; stale: string[] };
}

export interface Exploration {
  report: FuzzReport;
  found: FoundFailure[];
  /** What ended it early. It does not take back the failures found before it. */
  mistake?: ModelError;
}

const ENDINGS = {
  minimal: (from: number) => `shrunk from ${from} step${from === 1 ? "" : "s"}`,
  "out-of-time": (from: number) =>
    `shrunk from ${from} steps until time ran out; raise shrinkSeconds, or the check's timeout`,
  unrepeatable: () => "not shrunk: the same steps did not fail again, so the system is not deterministic",
};

/** The share of a check's timeout by which shrinking stops: a long trace says more than a timeout. */
const SHRINKING_SHARE = 0.6;

export async function explore(
  target: FuzzTarget,
  onFinding?: (soFar: Exploration) => void,
): Promise<Exploration> {
  const { name, settings, definition, hook } = target;
  const shrinkBy = performance.now() + (hook?.timeoutMs ?? Infinity) * SHRINKING_SHARE;
  const counts = definition.rules.map(() => 0);
  const replays: FuzzReport["replays"] = { ran: [], stale: [] };
  const found = new Map<string, FoundFailure>();
  const progress = new Progress(target);
  let [runs, steps] = [0, 0];

  const soFar = (): Exploration => {
    const transitions = Object.fromEntries(definition.rules.map((rule, at) => [rule.name, counts[at]!]));
    return {
      report: { name, seed: settings.seed, runs, steps, transitions, states: progress.states, replays },
      found: [...found.values()],
    };
  };
  const isNew = ({ failure }: Sequence): boolean => failure !== undefined && !found.has(signatureOf(failure));
  const goesOn = (): boolean => found.size === 0 || settings.keepGoing;
  const keep = (finding: FoundFailure): void => {
    found.set(signatureOf(finding.sequence.failure!), finding);
    onFinding?.(soFar());
  };

  try {
    for (const { file, seed, trace } of loadReplays(target)) {
      if (!goesOn()) break;
      const run = trace && (await rerun(target, `replay ${file}`, trace, "repair"));
      replays[run && !run.mended ? "ran" : "stale"].push(file);
      if (!run || !isNew(run.sequence)) continue;
      await refuseContradiction(target, run.sequence);
      keep({ sequence: run.sequence, seed, origin: "from a saved replay", replay: file });
    }
    while (runs < settings.runs && goesOn()) {
      const walked = await walk(target, runs++, counts, progress);
      steps += walked.steps.length;
      if (isNew(walked)) keep(await findingOf(target, walked, runs, shrinkBy));
    }
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { ...soFar(), mistake: error };
  }
  return soFar();
}

async function findingOf(
  target: FuzzTarget,
  walked: Sequence,
  run: number,
  shrinkBy: number,
): Promise<FoundFailure> {
  const { settings } = target;
  const shrinkSeconds = Math.min(settings.shrinkSeconds, (shrinkBy - performance.now()) / 1000);
  // Should a smaller candidate hang, the watchdog's report still says what had been found.
  const name = `${target.name} (${headlineOf(walked.failure!)})`;
  const { sequence, ending } = await shrink(
    { ...target, name, settings: { ...settings, shrinkSeconds } },
    walked,
  );
  await refuseContradiction(target, sequence);
  const origin = `run ${run}, ${ENDINGS[ending](walked.steps.length)}`;
  return { sequence, seed: settings.seed, origin, replay: saveReplay(target, sequence) };
}
