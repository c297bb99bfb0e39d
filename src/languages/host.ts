// What the executor asks of a language about the machine that runs its checks.
import type { Config } from "../model/config.js";

export interface HostRules {
  /** What receipts call its interpreter or compiler, among their `versions`. */
  readonly runtimeName: string;
  /** Variables that would bend a verdict, and that no check inherits. */
  readonly withheld?: RegExp;
  /** Its runtime misreads a file in a legacy encoding, and does not say why. */
  readonly needsUtf8?: true;
  /** Absolute folders that come first on a check's PATH, where they exist. */
  toolFolders?(root: string, config: Config): string[];
  /** The programs that these names stand for in a check's `requires`. */
  programs?(root: string, config: Config): Record<string, string>;
  /** Of the runtime that a check would get here and now. Undefined where there is none. */
  version(root: string, config: Config): string | undefined;
}
