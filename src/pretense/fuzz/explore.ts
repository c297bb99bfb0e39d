// Looks for failures: saved replays first, then seeded random sequences.
import { ModelError } from "../errors.js";
import { refuseContradiction } from "./contradiction.js";
import { type Finding, headlineOf } from "./finding.js";
import { signatureOf } from "./judge.js";
import { loadReplays, saveReplay } from "./replays.js";
import { rerun } from "./rerun.js";
import type { Sequence, Subject } from "./sequence.js";
import { shrink } from "./shrink.js";
import { walk } from "./walk.js";

export interface FuzzReport {
  name: string;
  seed: number;
  runs: number;
  steps: number;
  /** How often each transition ran in the random sequences. */
  transitions: Record<string, number>;
  /** The saved replays that ran as they were written, and those that no longer fit the model. */
  replays: { ran: string[]; stale: string[] };
}

export interface Exploration {
  report: FuzzReport;
  found: Finding[];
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
  subject: Subject,
  onFinding?: (soFar: Exploration) => void,
): Promise<Exploration> {
  const { name, settings, definition, hook } = subject;
  const shrinkBy = performance.now() + (hook?.timeoutMs ?? Infinity) * SHRINKING_SHARE;
  const counts = definition.rules.map(() => 0);
  const replays: FuzzReport["replays"] = { ran: [], stale: [] };
  const found = new Map<string, Finding>();
  let [runs, steps] = [0, 0];

  const soFar = (): Exploration => {
    const transitions = Object.fromEntries(definition.rules.map((rule, at) => [rule.name, counts[at]!]));
    return {
      report: { name, seed: settings.seed, runs, steps, transitions, replays },
      found: [...found.values()],
    };
  };
  const isNew = ({ failure }: Sequence): boolean => failure !== undefined && !found.has(signatureOf(failure));
  const goesOn = (): boolean => found.size === 0 || settings.keepGoing;
  const keep = (finding: Finding): void => {
    found.set(signatureOf(finding.sequence.failure!), finding);
    onFinding?.(soFar());
  };

  try {
    for (const { file, seed, trace } of loadReplays(subject)) {
      if (!goesOn()) break;
      const run = trace && (await rerun(subject, `replay ${file}`, trace, "repair"));
      replays[run && !run.mended ? "ran" : "stale"].push(file);
      if (!run || !isNew(run.sequence)) continue;
      await refuseContradiction(subject, run.sequence);
      keep({ sequence: run.sequence, seed, origin: "from a saved replay", replay: file });
    }
    while (runs < settings.runs && goesOn()) {
      const walked = await walk(subject, runs++, counts);
      steps += walked.steps.length;
      if (isNew(walked)) keep(await findingOf(subject, walked, runs, shrinkBy));
    }
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { ...soFar(), mistake: error };
  }
  return soFar();
}

async function findingOf(
  subject: Subject,
  walked: Sequence,
  run: number,
  shrinkBy: number,
): Promise<Finding> {
  const { settings } = subject;
  const shrinkSeconds = Math.min(settings.shrinkSeconds, (shrinkBy - performance.now()) / 1000);
  // Should a smaller candidate hang, the watchdog's report still says what had been found.
  const name = `${subject.name} (${headlineOf(walked.failure!)})`;
  const { sequence, ending } = await shrink(
    { ...subject, name, settings: { ...settings, shrinkSeconds } },
    walked,
  );
  await refuseContradiction(subject, sequence);
  const origin = `run ${run}, ${ENDINGS[ending](walked.steps.length)}`;
  return { sequence, seed: settings.seed, origin, replay: saveReplay(subject, sequence) };
}
