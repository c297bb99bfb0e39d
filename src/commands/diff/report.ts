// The result of `msdmd diff`.
import type { Rewording } from "../../model/reports/audit.js";
import type { CheckResult } from "../../model/reports/run.js";
import type { ReceiptSummary } from "../../model/reports/status.js";

export interface DiffReport {
  schemaVersion: 1;
  before: ReceiptSummary;
  after: ReceiptSummary;
  /** Fails the later run, and did not fail the earlier one. A new check that fails is here too. */
  newlyFailing: ResultChange[];
  /** Failed the earlier run, and has a PASS in the later one. */
  fixed: ResultChange[];
  stillFailing: ResultChange[];
  /** Still declared, with a result in the earlier run and neither a PASS nor a failure in the later one. */
  notRun: ResultChange[];
  added: DeclaredIds;
  removed: DeclaredIds;
  reworded: Rewording[];
}

export interface ResultChange {
  id: string;
  before?: CheckResult;
  after?: CheckResult;
}

export interface DeclaredIds {
  contracts: string[];
  checks: string[];
}
