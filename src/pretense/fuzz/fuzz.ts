// Drives a real system by its model, and gives the verdict.
import { ModelError } from "../errors.js";
import { Model } from "../model/model.js";
import { censorOf } from "../values/secrets.js";
import { Counterexample } from "../report/counterexample.js";
import { Patience } from "../overlap/patience.js";
import { explore } from "../search/explore.js";
import { reachOf, type FuzzReport } from "../search/report.js";
import { harnessHook } from "../sequence/hook.js";
import { settingsOf, type FuzzOptions } from "./options.js";
import type { FuzzTarget } from "../sequence/sequence.js";
import type { CreateSystem } from "../sequence/system.js";

// === CONTRACTS ===
// id: idle_model_is_no_pass
//   given: a pretense model with a transition that never runs, or none that calls the system
//   then: its check ends as ERROR, with how often each transition ran
//   class: evidence
//
// id: inconclusive_search_is_no_pass
//   given: a concurrent search in which the model could not judge most runs
//   then: it ends as a ModelError, with their number
//   class: evidence
//
// id: model_mistake_is_never_a_failure
//   given: a pretense model whose own callback throws or asserts, or that breaks its own invariant
//   then: its check ends as ERROR, never as FAIL
//   class: evidence
//
// id: counterexample_reaches_every_report
//   given: a system that departs from its pretense model
//   then: its check ends as FAIL, with the shrunk trace in every output format
//   class: evidence
// === END CONTRACTS ===

/** Rejects with a Counterexample when the system departs from the model, and with a ModelError when nothing was shown. */
export async function fuzz<System, State, Collaborators>(
  model: Model<System, State, Collaborators>,
  createSystem: NoInfer<CreateSystem<System, State, Collaborators>>,
  options: NoInfer<FuzzOptions<System, Collaborators>> = {},
): Promise<FuzzReport> {
  const target = targetOf(model, createSystem, options as FuzzOptions);
  const { report, found, mistake } = await explore(target);
  const [first, ...rest] = found;
  if (first)
    throw new Counterexample(
      target,
      first,
      rest.map((finding) => new Counterexample(target, finding)),
    );
  if (mistake) throw mistake;
  refuseEmptyPass(target, report);
  // Tells msdmd's harness that a check which returns this has not returned a verdict by mistake, and what to note.
  return Object.defineProperty(report, Symbol.for("msdmd.pretense.report"), {
    value: reachOf(report).join("\n"),
  });
}

export function targetOf(model: unknown, createSystem: unknown, options: FuzzOptions): FuzzTarget {
  const definition = Model.definitionOf(model);
  if (typeof createSystem !== "function") {
    throw new ModelError("fuzzing needs a function that makes a fresh system, as in () => new System()");
  }
  const settings = settingsOf(options);
  const operations = new Set(definition.rules.flatMap(({ operation }) => operation ?? []));
  const name = settings.name ?? definition.name ?? `model of ${[...operations].join(", ") || "nothing"}`;
  const create = createSystem as FuzzTarget["createSystem"];
  return {
    name,
    definition,
    createSystem: create,
    settings,
    censor: censorOf(settings.secrets),
    hook: harnessHook(),
    isReal: true,
    patience: new Patience(settings.deadlockSeconds),
  };
}

export function refuseEmptyPass(target: FuzzTarget, report: FuzzReport): void {
  const counts = Object.entries(report.transitions);
  const idle = counts.filter(([, count]) => count === 0).map(([name]) => `"${name}"`);
  const called = target.definition.rules.some(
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
  if (!report.overlaps) return;
  const { conclusive, inconclusive } = report.overlaps;
  if (conclusive > 0 && conclusive >= inconclusive) return;
  const problem =
    inconclusive > 0
      ? `${inconclusive} of ${conclusive + inconclusive} runs in which calls overlapped were inconclusive (seed ${report.seed}), so this is not a pass; ` +
        "add transitions for what a call does once another lane has made its arguments invalid, or use fewer lanes"
      : `no calls overlapped in ${report.runs} runs (seed ${report.seed}), so this is not a pass; allow more runs and steps`;
  throw new ModelError(`${report.name}: ${problem}`);
}
