// The result that stands for each check, and the mutation verdict for each contract.
import type { Config } from "../model/config.js";
import type { Declaration } from "../model/declaration.js";
import { environmentText } from "../model/environment.js";
import { groupBy } from "../model/lists/group-by.js";
import type { ContractMutation } from "../model/mutation.js";
import type { CheckResult } from "../model/reports/run.js";
import type { CheckStanding, CheckState, Provenance } from "../model/reports/status.js";
import { isAffected } from "./inputs/affected.js";
import type { Freshness } from "./inputs/freshness.js";
import type { Bound, Receipt, StoredResult } from "./receipts/receipt.js";
import type { Ledger } from "./receipts/store.js";
import { hasSeen, type Held, latestOf } from "./receipts/succession.js";

// === CONTRACTS ===
// id: latest_result_stands
//   given: a pass, then a failure with the same inputs, then a narrow pass of another check, under any clocks
//   then: the failure stands
//   class: evidence
//
// id: failure_stands_in_its_environment
//   given: a check that fails in one environment or is left out of one project, and then passes in another
//   then: it backs nothing, and status names that environment, until it passes there or the files change
//   class: evidence
//
// id: damaged_receipt_revives_no_pass
//   given: a pass, then a receipt that is damaged or of a newer format
//   then: status names that receipt, and the pass does not count until the check runs again
//   class: evidence
// === END CONTRACTS ===

/** Of the results in several environments, or from jobs that ran side by side, the first of these stands. */
const PRECEDENCE: CheckState[] = [
  "failed",
  "errored",
  "skipped",
  "passed",
  "waived",
  "denied",
  "deprecated",
  "stale",
];

export interface JudgedResult extends Held<StoredResult> {
  state: CheckState;
  last: NonNullable<CheckStanding["last"]>;
}

export class LatestResults {
  readonly #results: Map<string, Held<StoredResult>[]>;
  readonly #mutations: Map<string, Held<Receipt["mutations"][number]>[]>;

  constructor(
    readonly ledger: Ledger,
    readonly freshness: Freshness,
    readonly waivers: Config["waivers"],
  ) {
    this.#results = latestOf(ledger.receipts, ({ results }) => results);
    this.#mutations = latestOf(ledger.receipts, ({ mutations }) =>
      // A stored verdict with no falsifiers was reached by search, which earns nothing.
      mutations.filter(({ falsifiers }) => falsifiers),
    );
  }

  resultOf(check: Declaration): CheckStanding {
    return standingOf(this.resultsOf(check));
  }

  /** The latest result in each environment, the worst first. */
  resultsOf({ id, file, line }: Declaration): JudgedResult[] {
    const judged = (this.#results.get(id) ?? []).map((held): JudgedResult => {
      const { outcome } = held.item;
      const { notRunIn: _, ...last } = this.#withProvenance(held, outcome === "FAIL" || outcome === "ERROR");
      return { ...held, state: this.#stateOf(last), last };
    });
    // Two checks with one id are a gap, but each still has its own result.
    const own = judged.filter(({ last }) => last.file === file && last.line === line);
    return (own.length > 0 ? own : judged).sort(
      (a, b) => PRECEDENCE.indexOf(a.state) - PRECEDENCE.indexOf(b.state),
    );
  }

  /** Whether adding, editing or deleting these files could change the check's result. So it could where none is fresh. */
  isAffectedBy(check: Declaration, paths: readonly string[]): boolean {
    const { freshness } = this;
    const latest = this.#results.get(check.id) ?? [];
    const fresh = latest.filter(({ item, receipt }) => !freshness.whyStale(item, receipt));
    const groups = fresh.flatMap(({ item, receipt }) => item.inputs.map((index) => receipt.inputs[index]!));
    return (
      fresh.length === 0 || groups.some((group) => isAffected(group, paths, freshness.current.unobserved))
    );
  }

  mutationOf(contractId: string): (ContractMutation & Provenance) | undefined {
    const verdicts = (this.#mutations.get(contractId) ?? []).map((held) =>
      this.#withProvenance(held, !held.item.verified),
    );
    const fresh = verdicts.filter(({ stale }) => stale === undefined);
    return (
      fresh.find(({ verified }) => !verified) ??
      fresh.find(({ complete }) => complete) ??
      fresh[0] ??
      verdicts[0]
    );
  }

  /** An unusable receipt may hold a later failure, so it takes away good news only. */
  #withProvenance<Item extends Bound>(
    { item, receipt }: Held<Item>,
    isBadNews: boolean,
  ): Omit<Item, keyof Bound> & Provenance {
    const { inputs: _inputs, voided: _voided, ...rest } = item;
    const unseen = isBadNews ? undefined : this.ledger.unusable.find(({ id }) => !hasSeen(receipt, id));
    const stale =
      this.freshness.whyStale(item, receipt) ??
      (unseen && `${unseen.file} cannot be used, and may hold a later result`);
    const { id, finishedAt, isolation, versions } = receipt;
    return { ...rest, receipt: id, recordedAt: finishedAt, isolation, versions, ...(stale && { stale }) };
  }

  #stateOf({ id, outcome, reason, stale }: CheckResult & Provenance): CheckState {
    if (stale !== undefined) return "stale";
    if (outcome !== "SKIP") return ({ PASS: "passed", FAIL: "failed", ERROR: "errored" } as const)[outcome];
    if (reason === "denied" || reason === "deprecated") return reason;
    return Object.hasOwn(this.waivers.skipped, id) ? "waived" : "skipped";
  }
}

/** `results` are one check's, the worst first. A stale one has no say once any is fresh. */
export function standingOf(results: JudgedResult[]): CheckStanding {
  const fresh = results.filter(({ state }) => state !== "stale");
  const standing = fresh.length > 0 ? fresh : results;
  if (standing.length === 0) return { state: "not-run" };
  const names = new Set(fresh.map(({ item }) => item.environment?.name));
  const all = [
    ...standing.flatMap(({ item: { environment }, state }) => (environment ? { ...environment, state } : [])),
    ...fresh.flatMap(({ item: { environment, notRunIn = [] } }) =>
      notRunIn.flatMap((name) =>
        names.has(name) ? [] : { ...environment!, name, state: "not-run" as const },
      ),
    ),
  ];
  const environments = [...groupBy(all, environmentText).values()].map(([worst]) => worst!);
  const { state, last } = standing[0]!;
  const isIncomplete =
    (state === "passed" || state === "waived") && all.some((each) => each.state === "not-run");
  const note = fresh.find((each) => each.state === "passed" && each.last.message !== "")?.last.message;
  return {
    state: isIncomplete ? "not-run" : state,
    last,
    ...(environments.length > 0 && { environments }),
    ...(note && { note }),
  };
}
