// What a run leaves behind: its results, each bound to the hashes of its inputs.
import type { Config, Isolation } from "../../model/config.js";
import type { Declaration } from "../../model/declaration.js";
import type { Environment } from "../../model/environment.js";
import type { Exit } from "../../model/execution.js";
import type { ContractMutation } from "../../model/mutation.js";
import type { CheckResult, Totals } from "../../model/reports/run.js";

export interface Receipt {
  schemaVersion: 1;
  /** Sorts after every id in `seen`, whatever the clock says. */
  id: string;
  kind: "run" | "mutate";
  previous: string | null;
  /** The receipts that were there when this job began. Only their results can be replaced by its own. */
  seen: string[];
  startedAt: string;
  finishedAt: string;
  commit: string | null;
  /** Of msdmd and of the runtimes that were used. */
  versions: Record<string, string>;
  platform: string;
  /** A keyed hash that tells the checkout which made it. */
  checkout?: string;
  isolation: Isolation;
  /** As in `2/4`. */
  shard?: string;
  seed?: number;
  interrupted: boolean;
  waivers: Config["waivers"];
  totals: Totals;
  /** All that was declared, whether or not it was run. */
  declared: { contracts: Declaration[]; checks: string[] };
  results: StoredResult[];
  mutations: (ContractMutation & Bound)[];
  /** Results that share inputs share a group. */
  inputs: InputGroup[];
  /** Files that took the job's own output, and are no check's input. */
  outputs: string[];
  /** Those of them that a runner left, and that nobody named. They are inputs again once git tracks them. */
  products?: string[];
}

/** A check has one for each environment that it ran in. */
export interface StoredResult extends CheckResult, Bound {
  exit?: Exit;
  /** Absent where the check was refused before any runtime had it. */
  environment?: Environment;
  /** The runner's projects that hold the test, and did not run it. */
  notRunIn?: string[];
}

export interface Bound {
  /** Indexes into the receipt's `inputs`. */
  inputs: number[];
  /** Why it never counts: an input changed while the job ran, or what ran was an old copy or build. */
  voided?: string;
}

export type InputKind =
  | "file"
  /** A file that another checkout may lack: it counts only while it is there. */
  | "kept-file"
  /** A file that git does not track. Only the checkout that made the receipt has to have it. */
  | "local-file"
  /** A large file that git ignores, by its size and time. */
  | "large-file"
  /** A folder's entries. */
  | "listing"
  /** Which configuration files and lockfiles a folder holds. */
  | "settings"
  /** Which project files an import of this name could mean. */
  | `${string}-name`
  /** The text and place of the contracts or checks with this id. */
  | "declaration"
  /** Which checks claim this contract. */
  | "witnesses"
  /** Marks a group that lists every project file, so that a new one counts as a change. */
  | "everything"
  /** Marks a group that lists the repository's tracked files outside the root, in the same way. */
  | "outside"
  /** Marks a group that lists a folder's tracked files that are neither modules nor ignored, in the same way. */
  | "tracked"
  /** Marks a group that lists the files that git ignores. A new one counts only for what is about to skip work. */
  | "ignored"
  // The rest are the machine's, and only what is about to skip work judges them.
  /** The minor version of an interpreter. */
  | "runtime"
  /** A digest of a runtime's installed packages. */
  | "packages"
  /** Marks a group that lists every variable but the volatile ones. */
  | "variables"
  /** A keyed hash of an environment variable. */
  | "variable";

export type InputKey = `${InputKind}:${string}`;

/** Each input's hash. */
export type InputGroup = Record<InputKey, string>;

export function splitKey(key: string): [InputKind, string] {
  const colon = key.indexOf(":");
  return [key.slice(0, colon) as InputKind, key.slice(colon + 1)];
}
