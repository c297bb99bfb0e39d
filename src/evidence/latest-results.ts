// The result that stands for each check, and the mutation verdict for each contract.
import type { Config } from "../model/config.js";
import type { Declaration } from "../model/declaration.js";
import type { ContractMutation } from "../model/mutation.js";
import type { Bound, Receipt } from "./receipts/receipt.js";
import type { CheckResult } from "../model/reports/run.js";
import type { CheckState, Provenance } from "../model/reports/status.js";
import type { Freshness } from "./inputs/freshness.js";
import type { Ledger } from "./receipts/store.js";
import { hasSeen, type Held, latestOf } from "./receipts/succession.js";

// === CONTRACTS ===
// id: latest_result_stands
//   given: a pass, then a failure with the same inputs, then a narrow pass of another check, under any clocks
//   then: the failure stands
//   class: evidence
//
// id: damaged_receipt_revives_no_pass
//   given: a pass, then a receipt that is damaged or of a newer format
//   then: status names that receipt, and the pass does not count until the check runs again
//   class: evidence
// === END CONTRACTS ===

/** Of results from jobs that ran side by side, the first of these stands. */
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

export class LatestResults {
  readonly #results: Map<string, Held<Receipt["results"][number]>[]>;
  readonly #mutations: Map<string, Held<Receipt["mutations"][number]>[]>;

  constructor(
    readonly ledger: Ledger,
    readonly freshness: Freshness,
    readonly waivers: Config["waivers"],
  ) {
    this.#results = latestOf(ledger.receipts, ({ results }) => results);
    this.#mutations = latestOf(ledger.receipts, ({ mutations }) => mutations);
  }

  resultOf({ id, file, line }: Declaration): { state: CheckState; last?: CheckResult & Provenance } {
    const judged = (this.#results.get(id) ?? []).map((held) => {
      const { outcome } = held.item;
      const last = this.#withProvenance(held, outcome === "FAIL" || outcome === "ERROR");
      return { state: this.#stateOf(last), last };
    });
    // Two checks with one id are a gap, but each still has its own result.
    const own = judged.filter(({ last }) => last.file === file && last.line === line);
    const [first] = (own.length > 0 ? own : judged).sort(
      (a, b) => PRECEDENCE.indexOf(a.state) - PRECEDENCE.indexOf(b.state),
    );
    return first ?? { state: "not-run" };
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
