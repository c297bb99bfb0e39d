// Tries contracts' falsifiers: each edit twice, then a comment-only control, and unrelated checks for bluntness.
import type { Declaration } from "../../model/declaration.js";
import type { Check, EvidenceGraph } from "../../model/graph.js";
import type { Falsifier, FalsifierResult, FalsifierVerdict } from "../../model/mutation.js";
import { mergeObserved, type Observed } from "../../model/outcome.js";
import type { CleanCheck } from "../clean-check.js";
import type { JobContext } from "../context.js";
import { EditableFiles } from "../falsifiers/editable.js";
import { falsifierFileOf } from "../falsifiers/names.js";
import type { ContractWork } from "../job.js";
import { once } from "../once.js";
import type { SearchedCheck } from "../search/searched-check.js";
import { attempt, type FalsifierAttempt } from "./attempt.js";
import { Controls } from "./controls.js";
import { whyMissed } from "./missed.js";
import { Neighbourhood } from "./neighbours.js";
import { type PreparedFalsifier, prepareFalsifier } from "./prepare.js";
import { settle } from "./settle.js";

export interface FalsifiedGraph {
  graph: EvidenceGraph;
  falsifiers: ReadonlyMap<string, Falsifier[]>;
}

export interface TriedFalsifiers {
  results: FalsifierResult[];
  /** Why their file cannot be used. */
  fault?: string;
  /** What the verdict rests on beyond the contract's own clean runs: files, and other contracts by id. */
  observed: Observed;
  restsOn: string[];
}

export interface CheckSource {
  checksOf(contractId: string): Check[];
  cleanRun(check: Check): Promise<CleanCheck>;
  searched(check: CleanCheck): SearchedCheck;
}

/** A falsifier after its own runs, waiting for the control. */
interface BegunFalsifier {
  prepared: PreparedFalsifier;
  restsOn: string[];
  first?: FalsifierAttempt;
  finish(controls: Controls): Promise<{ verdict: FalsifierVerdict; observed: Observed[] }>;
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
    readonly checks: CheckSource,
  ) {
    this.#editable = new EditableFiles(context.sources.project);
    this.#neighbourhood = new Neighbourhood(project.graph.contracts, checks.checksOf);
  }

  /** Starts compiling all the edits together, which a language can do in one process. */
  prepare(contracts: Declaration[]): void {
    for (const falsifier of contracts.flatMap(({ id }) => this.project.falsifiers.get(id) ?? []))
      this.#prepared(falsifier).catch(() => {});
  }

  /** The control comes after every edit of the lot, so it also shows up a check that has started to fail for good. */
  async tryAll(lot: ContractWork[]): Promise<(TriedFalsifiers | undefined)[]> {
    const { falsifiers } = this.project;
    const begun = await Promise.all(
      lot.map((work) =>
        Promise.all((falsifiers.get(work.contract.id) ?? []).map((each) => this.#begin(each, work))),
      ),
    );
    const controls = new Controls(this.context);
    await controls.runShared(begun.flat().flatMap(({ first }) => first ?? []));
    return Promise.all(
      lot.map(({ contract }, at) =>
        falsifiers.has(contract.id) ? this.#finish(contract, begun[at]!, controls) : undefined,
      ),
    );
  }

  async #begin(falsifier: Falsifier, { contract, checks, obstacle }: ContractWork): Promise<BegunFalsifier> {
    const { context } = this;
    const prepared = await this.#prepared(falsifier);
    const files = prepared.files.map(({ file }) => file);
    const { unrelated, restsOn } = this.#neighbourhood.of(contract, falsifier, files);
    const known = (verdict: FalsifierVerdict, ...observed: Observed[]): BegunFalsifier => ({
      prepared,
      restsOn,
      finish: async () => ({ verdict, observed }),
    });
    if (prepared.refusal) return known(prepared.refusal);
    if (obstacle)
      return known({
        status: "inconclusive",
        cause: "not-tried",
        message: "it needs checks that pass without it",
      });

    const key = `\n${falsifier.file}\n${falsifier.line}`;
    const involved = [...checks, ...unrelated].map(({ check }) => check);
    const inputs = [falsifier.file, ...files];
    const cached = context.cache.falsifier(key, involved, inputs);
    if (cached) return known(cached.verdict, cached.observed);

    const trial = { prepared, neighbours: unrelated, context, module: contract.file };
    const first = await attempt(trial, checks);
    const finish: BegunFalsifier["finish"] = async (controls) => {
      const { verdict: found, observed, isLasting } = await settle(trial, checks, first, controls);
      const searched = checks.map(this.checks.searched);
      const verdict =
        found.status === "missed"
          ? { ...found, message: await whyMissed(prepared.files, searched, context) }
          : found;
      const all = mergeObserved([...observed, ...checks.map(({ clean }) => clean.observed)]);
      context.copies.stopIfInterrupted();
      if (isLasting) context.cache.keepFalsifier(key, involved, inputs, { verdict, observed: all });
      return { verdict, observed: [all] };
    };
    return { prepared, restsOn, first, finish };
  }

  async #finish({ id }: Declaration, begun: BegunFalsifier[], controls: Controls): Promise<TriedFalsifiers> {
    const ended = await Promise.all(begun.map((each) => each.finish(controls)));
    const gap = this.project.graph.gaps.find((each) => each.id === id && each.kind === "malformed-falsifier");
    const restsOn = [...new Set(begun.flatMap((each) => each.restsOn))];
    const read = [
      falsifierFileOf(id),
      ...begun.flatMap(({ prepared: { falsifier } }) =>
        [falsifier, ...falsifier.edits].map(({ file }) => file),
      ),
      ...restsOn.flatMap((other) => this.checks.checksOf(other).map(({ file }) => file)),
    ].filter((file) => this.#editable.isInProject(file));
    return {
      results: begun.map(({ prepared }, at) => ({ ...prepared.shown, ...ended[at]!.verdict })),
      ...(gap && { fault: `${gap.file}:${gap.line}: ${gap.message}; ${gap.remedy}` }),
      observed: mergeObserved([
        { read, listed: [], written: [], everything: false },
        ...ended.flatMap((each) => each.observed),
      ]),
      restsOn,
    };
  }
}
