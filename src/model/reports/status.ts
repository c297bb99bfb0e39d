// The results of `msdmd status` and `msdmd explain`.
import type { Isolation } from "../config.js";
import type { Declaration, Span } from "../declaration.js";
import type { Environment } from "../environment.js";
import type { Gap } from "../graph.js";
import type { ContractMutation } from "../mutation.js";
import type { Rung } from "../rung.js";
import type { CheckResult, Totals } from "./run.js";

export interface StatusReport extends RungEarned {
  schemaVersion: 1;
  /** The command exits 0: the project has the required rung, and no claim is above its evidence. */
  ok: boolean;
  required?: Rung;
  /** Something is declared, and there is no gap at all, recorded or new. */
  closed: boolean;
  contracts: ContractStatus[];
  checks: CheckStatus[];
  modules: ModuleStatus[];
  modulesWithoutContracts: string[];
  gaps: Gap[];
  totals: {
    /** Each contract counts once: a deprecated one under no rung. */
    contracts: Record<Rung | "deprecated", number>;
    checks: Record<CheckState, number>;
  };
  /** Those that can be read, oldest first. */
  receipts: ReceiptSummary[];
  unusableReceipts: UnusableReceipt[];
  /** Every bracketed rung in the files of `--claims`. */
  claims: Claim[];
}

export interface RungEarned {
  rung: Rung;
  /** What keeps it from the next rung, one sentence each. */
  blockers: string[];
}

export interface ContractStatus extends Declaration, RungEarned {
  /** It needs no check, and counts toward neither its module's rung nor the project's. */
  deprecated: boolean;
  /** The checks that claim to prove it. */
  witnesses: CheckStatus[];
  /** The last verdict of `msdmd mutate`: each falsifier's result, and the search's survivors. */
  mutation?: ContractMutation & Provenance;
}

export interface ModuleStatus extends RungEarned {
  file: string;
  /** Ids. */
  contracts: string[];
}

/** Only `passed` is proof. `waived` and `deprecated` block nothing; every other state does. */
export const CHECK_STATES = [
  "passed",
  "failed",
  "errored",
  "skipped",
  "waived",
  "denied",
  "deprecated",
  "stale",
  "not-run",
] as const;

export type CheckState = (typeof CHECK_STATES)[number];

export interface CheckStatus extends Declaration, CheckStanding {}

export interface CheckStanding {
  /** The worst over its environments. */
  state: CheckState;
  /** The result that decides the state, fresh or stale. */
  last?: CheckResult & Provenance & { environment?: Environment };
  /** Stale ones are left out once any is fresh. `not-run` is a project of the runner that holds the test and did not run it. */
  environments?: (Environment & { state: CheckState })[];
  /** What a PASS that stands leaves out, such as the cases that were skipped. */
  note?: string;
}

export interface Provenance {
  /** The id of the receipt that holds it. */
  receipt: string;
  /** When that receipt was finished, in ISO 8601. */
  recordedAt: string;
  isolation: Isolation;
  /** Of msdmd, and of the runtimes and runners that the job used. */
  versions: Record<string, string>;
  /** Why it no longer counts. Absent while it is fresh. */
  stale?: string;
}

export interface ReceiptSummary {
  id: string;
  kind: "run" | "mutate";
  finishedAt: string;
  commit: string | null;
  /** As in `2/4`. */
  shard?: string;
  interrupted: boolean;
  totals: Totals;
}

export interface UnusableReceipt {
  id: string;
  /** From the root. */
  file: string;
  problem: "damaged" | "newer-format" | "unrecorded";
  message: string;
}

export interface Claim extends Span {
  claimed: Rung;
  /** `the project`, a module's path or a contract's id. */
  subject: string;
  earned: Rung;
  ok: boolean;
}

/** An id names one contract or one check, unless it is declared twice. */
export interface Explanation {
  schemaVersion: 1;
  id: string;
  kind: "contract" | "check";
  /** The contract, or those that the check claims to prove. */
  contracts: ContractStatus[];
  /** The check, or the contract's checks. */
  checks: CheckStatus[];
  /** Those that touch it. */
  gaps: Gap[];
  unusableReceipts: UnusableReceipt[];
}
