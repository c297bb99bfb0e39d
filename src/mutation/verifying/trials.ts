// Tries contracts' falsifiers, unless their results are remembered.
import type { Declaration } from "../../model/declaration.js";
import type { Check, EvidenceGraph } from "../../model/graph.js";
import type { Falsifier, FalsifierResult } from "../../model/mutation.js";
import { mergeObserved, type Observed } from "../../model/outcome.js";
import type { CleanCheck } from "../clean-check.js";
import type { JobContext } from "../context.js";
import { EditableFiles } from "../falsifiers/editable.js";
import { falsifierFileOf } from "../falsifiers/names.js";
import { once } from "../once.js";
import { inconclusive } from "./judge.js";
import { Neighbourhood } from "./neighbours.js";
import { type PreparedFalsifier, prepareFalsifier } from "./prepare.js";
import { settleTrials } from "./settle.js";
import { checksOf, type Trial, type TrialResult } from "./trial.js";

export interface FalsifiedGraph {
  graph: EvidenceGraph;
  falsifiers: ReadonlyMap<string, Falsifier[]>;
}

/** A contract after its clean run. */
export interface RunnableContract {
  contract: Declaration;
  /** Those that pass on the clean copy. */
  checks: CleanCheck[];
  /** Why no edit can be tried. */
  obstacle: string | undefined;
}

export interface TriedFalsifiers {
  results: FalsifierResult[];
  /** Why their file cannot be used. */
  fault?: string;
  /** What the verdict rests on beyond the contract's own clean runs: files, and other contracts by id. */
  observed: Observed;
  restsOn: string[];
}

interface PlannedFalsifier {
  prepared: PreparedFalsifier;
  restsOn: string[];
  trial: Trial;
  /** What the trial is remembered by. */
  memory: [key: string, checks: Check[], files: string[]];
  result: Omit<TrialResult, "isLasting"> | undefined;
}

export class FalsifierTrials {
  readonly #editable: EditableFiles;
  readonly #neighbourhood: Neighbourhood;
  readonly #prepared = once((falsifier: Falsifier) =>
    prepareFalsifier(falsifier, this.#editable, this.context.sources),
  );

  constructor(
    readonly project: FalsifiedGraph,
    readonly context: JobContext,
    readonly checksOf: (contractId: string) => Check[],
    readonly skipsNeighbours: boolean,
  ) {
    this.#editable = new EditableFiles(context.sources.project);
    this.#neighbourhood = new Neighbourhood(project.graph.contracts, checksOf);
  }

  /** Starts compiling all the edits together, which a language can do in one process. */
  prepare(contracts: Declaration[]): void {
    for (const falsifier of contracts.flatMap(({ id }) => this.project.falsifiers.get(id) ?? []))
      this.#prepared(falsifier).catch(() => {});
  }

  /** These contracts share one copy and their controls. One that has no file of falsifiers gets undefined. */
  async tryAll(group: RunnableContract[]): Promise<(TriedFalsifiers | undefined)[]> {
    const { falsifiers } = this.project;
    const planned = await Promise.all(
      group.map((work) =>
        Promise.all((falsifiers.get(work.contract.id) ?? []).map((each) => this.#plan(each, work))),
      ),
    );
    const untried = planned.flat().filter(({ result }) => !result);
    // A language may read in one process all the texts that it is asked about together.
    for (const { file, before, after } of untried.flatMap(({ trial }) => trial.files))
      for (const text of [before, after]) this.context.sources.analysis(file, text).catch(() => {});
    const results = await settleTrials(
      untried.map(({ trial }) => trial),
      this.context,
    );
    for (const [at, each] of untried.entries()) {
      const { observed, isLasting } = results[at]!;
      const verdict = this.context.copies.settings.redact(results[at]!.verdict);
      const all = mergeObserved([...observed, ...each.trial.checks.map(({ clean }) => clean.observed)]);
      each.result = { verdict, observed: [all] };
      if (isLasting) this.context.cache.keepFalsifier(...each.memory, { verdict, observed: all });
    }
    return group.map(({ contract }, at) =>
      falsifiers.has(contract.id) ? this.#summary(contract, planned[at]!) : undefined,
    );
  }

  async #plan(
    falsifier: Falsifier,
    { contract, checks, obstacle }: RunnableContract,
  ): Promise<PlannedFalsifier> {
    const prepared = await this.#prepared(falsifier);
    const { files, edits, raises } = prepared;
    const edited = files.map(({ file }) => file);
    const { unrelated, restsOn } = this.#neighbourhood.of(contract, falsifier, edited);
    const neighbours = this.skipsNeighbours ? [] : unrelated;
    const trial: Trial = {
      files,
      edits,
      ...(raises && { raises }),
      checks,
      neighbours,
      module: contract.file,
    };
    const changes = falsifier.edits.map(({ file, find, replace }) => [file, find, replace]);
    const key = JSON.stringify([contract.id, changes, raises, neighbours.map(({ contracts }) => contracts)]);
    const memory: PlannedFalsifier["memory"] = [key, checksOf(trial), edited];
    const refusal =
      prepared.refusal ?? (obstacle && inconclusive("not-tried", "it needs checks that pass without it"));
    const cached = refusal ? undefined : this.context.cache.falsifier(...memory);
    const result = refusal
      ? { verdict: refusal, observed: [] }
      : cached && { ...cached, observed: [cached.observed] };
    return { prepared, restsOn, trial, memory, result };
  }

  #summary({ id }: Declaration, planned: PlannedFalsifier[]): TriedFalsifiers {
    const gap = this.project.graph.gaps.find((each) => each.id === id && each.kind === "malformed-falsifier");
    const restsOn = [...new Set(planned.flatMap((each) => each.restsOn))];
    const read = [
      falsifierFileOf(id),
      ...planned.flatMap(({ prepared: { falsifier } }) =>
        [falsifier, ...falsifier.edits].map(({ file }) => file),
      ),
      ...restsOn.flatMap((other) => this.checksOf(other).map(({ file }) => file)),
    ].filter((file) => this.#editable.isInProject(file));
    return {
      results: planned.map(({ prepared, result }) => ({ ...prepared.shown, ...result!.verdict })),
      ...(gap && { fault: `${gap.file}:${gap.line}: ${gap.message}; ${gap.remedy}` }),
      observed: mergeObserved([
        { read, listed: [], written: [], everything: false },
        ...planned.flatMap(({ result }) => result!.observed),
      ]),
      restsOn,
    };
  }
}
