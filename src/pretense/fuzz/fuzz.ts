// Drives a real system by its model: saved replays first, then seeded random sequences.
import { ModelError } from "../errors.js";
import { Model } from "../model/model.js";
import { censorOf } from "../values/secrets.js";
import { refuseContradiction } from "./contradiction.js";
import { Counterexample, type Finding } from "./counterexample.js";
import { witnessHook } from "./hook.js";
import { signatureOf } from "./judge.js";
import { settingsOf, type FuzzOptions } from "./options.js";
import { loadReplays, saveReplay } from "./replays.js";
import { rerun } from "./rerun.js";
import type { Sequence, Subject } from "./sequence.js";
import { shrink } from "./shrink.js";
import type { CreateSystem } from "./system.js";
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
}

const ENDINGS = {
  minimal: (from: number) => `shrunk from ${from} step${from === 1 ? "" : "s"}`,
  "out-of-time": (from: number) => `shrunk from ${from} steps until time ran out; shrinkSeconds allows more`,
  unrepeatable: () => "not shrunk: the same steps did not fail again, so the system is not deterministic",
};

/** Rejects with a Counterexample when the system departs from the model, and with a ModelError when nothing was shown. */
export async function fuzz<System, State, Collaborators>(
  model: Model<System, State, Collaborators>,
  createSystem: NoInfer<CreateSystem<System, State, Collaborators>>,
  options: NoInfer<FuzzOptions<System, Collaborators>> = {},
): Promise<FuzzReport> {
  const subject = subjectOf(model, createSystem, options as FuzzOptions);
  return conclude(subject, await explore(subject));
}

export function subjectOf(model: unknown, createSystem: unknown, options: FuzzOptions): Subject {
  const definition = Model.definitionOf(model);
  if (typeof createSystem !== "function") {
    throw new ModelError("fuzzing needs a function that makes a fresh system, as in () => new System()");
  }
  const settings = settingsOf(options);
  const operations = new Set(definition.rules.flatMap(({ operation }) => operation ?? []));
  const name = settings.name ?? definition.name ?? `model of ${[...operations].join(", ") || "nothing"}`;
  const create = createSystem as Subject["createSystem"];
  return {
    name,
    definition,
    createSystem: create,
    settings,
    censor: censorOf(settings.secrets),
    hook: witnessHook(),
    isReal: true,
  };
}

export async function explore(subject: Subject): Promise<Exploration> {
  const { name, settings, definition } = subject;
  const counts = definition.rules.map(() => 0);
  const report: FuzzReport = {
    name,
    seed: settings.seed,
    runs: 0,
    steps: 0,
    transitions: {},
    replays: { ran: [], stale: [] },
  };
  const found = new Map<string, Finding>();
  const isNew = ({ failure }: Sequence): boolean => failure !== undefined && !found.has(signatureOf(failure));
  const goesOn = (): boolean => found.size === 0 || settings.keepGoing;
  try {
    for (const { file, seed, trace } of loadReplays(subject)) {
      if (!goesOn()) break;
      const run = trace && (await rerun(subject, `replay ${file}`, trace, "repair"));
      report.replays[run && !run.mended ? "ran" : "stale"].push(file);
      if (run && isNew(run.sequence)) {
        await refuseContradiction(subject, run.sequence);
        found.set(signatureOf(run.sequence.failure!), {
          sequence: run.sequence,
          seed,
          origin: "from a saved replay",
          replay: file,
        });
      }
    }
    while (report.runs < settings.runs && goesOn()) {
      const walked = await walk(subject, report.runs++, counts);
      report.steps += walked.steps.length;
      if (isNew(walked))
        found.set(signatureOf(walked.failure!), await findingOf(subject, walked, report.runs));
    }
  } catch (error) {
    // With keepGoing, a mistake met later does not take back a counterexample.
    if (found.size === 0 || !(error instanceof ModelError)) throw error;
  }
  report.transitions = Object.fromEntries(definition.rules.map((rule, at) => [rule.name, counts[at]!]));
  return { report, found: [...found.values()] };
}

export function conclude(subject: Subject, { report, found: [first, ...rest] }: Exploration): FuzzReport {
  if (first)
    throw new Counterexample(
      subject,
      first,
      rest.map((finding) => new Counterexample(subject, finding)),
    );
  const counts = Object.entries(report.transitions);
  const idle = counts.filter(([, count]) => count === 0).map(([name]) => `"${name}"`);
  const called = subject.definition.rules.some(
    ({ name, operation }) => operation !== undefined && report.transitions[name]! > 0,
  );
  if (!called || idle.length > 0) {
    const problem = called ? `${idle.join(", ")} never ran` : "no step called the system";
    throw new ModelError(
      `${report.name}: ${problem} in ${report.runs} runs (seed ${report.seed}), so this is not a pass; ` +
        `look for a guard that is never true or a domain that is always empty, or allow more steps\n` +
        `ran: ${counts.map(([name, count]) => `${name} ${count}`).join(", ") || "no transitions"}`,
    );
  }
  // Tells msdmd's harness that a check which returns this has not returned a verdict by mistake.
  return Object.defineProperty(report, Symbol.for("msdmd.pretense.report"), { value: true });
}

async function findingOf(subject: Subject, walked: Sequence, run: number): Promise<Finding> {
  const { sequence, ending } = await shrink(subject, walked);
  await refuseContradiction(subject, sequence);
  const origin = `run ${run}, ${ENDINGS[ending](walked.steps.length)}`;
  return { sequence, seed: subject.settings.seed, origin, replay: saveReplay(subject, sequence) };
}
