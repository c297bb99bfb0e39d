// Looks for failures: saved replays first, then seeded random sequences.
import { ModelError } from "../errors.js";
import { refuseContradiction } from "./contradiction.js";
import { type FoundFailure, headlineOf } from "../report/finding.js";
import { signatureOf } from "../sequence/judge.js";
import { loadReplays, saveReplay } from "../replay/replays.js";
import { rerun } from "../replay/rerun.js";
import type { Sequence, FuzzTarget } from "../sequence/sequence.js";
import { Progress } from "../guide/progress.js";
import type { FuzzReport } from "./report.js";
import { failureBehindGap, simplestFailure, withoutLanes } from "./simplest-failure.js";
import { walkInLanes } from "./walk-in-lanes.js";
import { walk } from "./walk.js";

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
  const overlaps = { lanes: settings.concurrency, conclusive: 0, inconclusive: 0 };
  let [runs, steps] = [0, 0];

  const soFar = (): Exploration => {
    const transitions = Object.fromEntries(definition.rules.map((rule, at) => [rule.name, counts[at]!]));
    return {
      report: {
        name,
        seed: settings.seed,
        runs,
        steps,
        transitions,
        states: progress.states,
        ...(overlaps.lanes > 1 && { overlaps }),
        replays,
      },
      found: [...found.values()],
    };
  };
  const isNew = ({ failure }: Sequence): boolean => failure !== undefined && !found.has(signatureOf(failure));
  const goesOn = (): boolean => found.size === 0 || settings.keepGoing;
  const keep = (finding: FoundFailure): void => {
    const signature = signatureOf(finding.sequence.failure!);
    if (!found.has(signature)) found.set(signature, finding);
    onFinding?.(soFar());
  };
  const overlapping = async (run: number): Promise<Sequence> => {
    // Once a deadlock has been reported, no other is worth the wait.
    const current = { ...target, isHasty: found.has("deadlock") };
    // Each further round is another chance to end inconclusive, and more than half of such runs is no pass.
    // So runs are kept to one round while over a quarter have ended that way.
    const repeats = 3 * overlaps.inconclusive <= overlaps.conclusive;
    const walked = await walkInLanes(current, run, counts, progress, repeats);
    const { overlapped, isInconclusive } = walked.history!;
    const hidden = isInconclusive ? await failureBehindGap(current, walked) : undefined;
    if (isInconclusive && !hidden) overlaps.inconclusive++;
    else if (overlapped) overlaps.conclusive++;
    return hidden ?? walked;
  };

  try {
    for (const { file, seed, trace } of loadReplays(target)) {
      if (!goesOn()) break;
      const run = trace && (await rerun(target, `replay ${file}`, trace, "repair"));
      replays[run && run.fits ? "ran" : "stale"].push(file);
      if (!run || !isNew(run.sequence)) continue;
      await refuseContradiction(target, run.sequence);
      keep({ sequence: run.sequence, seed, origin: "from a saved replay", replay: file });
    }
    while (runs < settings.runs && goesOn()) {
      const walked = await (overlaps.lanes > 1
        ? overlapping(runs++)
        : walk(target, runs++, counts, progress));
      steps += walked.steps.length;
      if (!isNew(walked)) continue;
      // A known bug that needs no overlap looks like a race in every run where it follows one.
      const plain = walked.failure!.kind === "race" ? await withoutLanes(target, walked) : undefined;
      if (isNew(plain ?? walked)) keep(await findingOf(target, plain ?? walked, runs, shrinkBy));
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
  const { sequence, ending } = await simplestFailure(
    { ...target, name, settings: { ...settings, shrinkSeconds } },
    walked,
  );
  await refuseContradiction(target, sequence);
  const origin = `run ${run}, ${ENDINGS[ending](walked.steps.length)}`;
  return { sequence, seed: settings.seed, origin, replay: saveReplay(target, sequence) };
}
