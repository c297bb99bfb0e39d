// What each language's reader tells mutation about a file. Offsets are in UTF-16 units, in text with \n line ends.
import type { Operator } from "../model/mutation.js";

export interface Edit {
  start: number;
  end: number;
  replacement: string;
}

/** One mutant, as its language sees it. */
export interface Site extends Edit {
  operator: Operator;
  /** The enclosing function's name; empty at module level. */
  scope: string;
  /** The mutant is reached when a probe from the first to the last of these fires. */
  probes: [number, number];
  /** Nothing comes back after it, whatever the check. */
  erases: boolean;
}

export interface Analysis {
  sites: Site[];
  /** Insertions, in the order in which they nest, that call `__msdmd__(N)` when the code after them runs. */
  probes: Edit[];
  /** Where a statement may stand before all the module's own. */
  opening: number;
  /** It imports something, so it may be a facade. */
  imports: boolean;
}

/** What an assertion demands. `true` and `false` are about the truth of `left`; `other` is anything richer. */
export interface Claim {
  relation: "true" | "false" | "==" | "!=" | ">" | ">=" | "<" | "<=" | "type" | "completes" | "other";
  left: string;
  right: string;
}

export interface Assertion {
  line: number;
  endLine: number;
  claims: Claim[];
  /** An ordinary call with conditions as its arguments, which the function called may assert. */
  relayed: boolean;
}

export interface Dialect {
  /** A string is why the text cannot be read. */
  analyse(file: string, text: string): Promise<Analysis | string>;
  assertions(file: string, text: string): Promise<Assertion[]>;
  compiles(file: string, text: string): Promise<boolean>;
  /** Defines `__msdmd__`, which adds `TAG N` to the log the first time that it gets each N, and fires probe 0. */
  probeDefinition(log: string, tag: number): string;
  forcedFailure: string;
  comment: string;
}

/** The edits must not overlap. Those at one offset keep their order. */
export function applyEdits(text: string, edits: Edit[]): string {
  let [result, copied] = ["", 0];
  for (const { start, end, replacement } of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, start) + replacement;
    copied = end;
  }
  return result + text.slice(copied);
}

export function insertion(at: number, replacement: string): Edit {
  return { start: at, end: at, replacement };
}
