// What mutation asks of a language. Offsets are in UTF-16 units, in text with \n line ends.
import type { Config } from "../model/config.js";
import type { Operator } from "../model/mutation.js";

/** Every part is optional: falsifiers work in a language that has none. */
export interface MutatingRules {
  readonly vocabulary?: Vocabulary;
  /** The part of a file, in any format, that tells this language's test frameworks what to run or expect. */
  testSettingsIn?(file: string, text: string): string | undefined;
  /** The same for two texts that differ only in comments, types or layout. Undefined where the text cannot be read. */
  behaviourOf?(file: string, text: string): Promise<string | undefined>;
  openReader?(root: string, config: Config): Promise<MutantReader>;
  /** What makes checks in a scratch copy load the copy's code, and not the project's. */
  openRedirection?(root: string, config: Config): Promise<Redirection>;
  /** The name that viewers of an export highlight the file by, where it is not the language's. */
  highlightedAs?(file: string): string | undefined;
}

/** How the language and its test frameworks spell things. None of these patterns has the `g` flag. */
export interface Vocabulary {
  /** A value, as a failed assertion shows it, that is no result. */
  absentValue: RegExp;
  /** In a failure's message: the value found was no result. */
  sawAbsent?: RegExp;
  /** In a failure's message: the assertion asked for no more than that some result came back. */
  askedForAnything?: RegExp;
  /** In a failure's message: what was missing is an exception, and not a result. */
  sawNoException?: RegExp;
  /** The function of a frame that is a test's although its file is source, such as an example in a docstring. */
  embeddedTest?: RegExp;
  /** What a process prints as it dies of an exception. */
  crashDump: RegExp;
  /** Code that returns anything at all, and code that returns nothing or an empty value. */
  anyReturn: RegExp;
  emptyReturn: RegExp;
  /** The word that starts a statement which throws. */
  throwing: RegExp;
  /** A line of a test that fails whatever error it has caught, or asks only that none is thrown. */
  failsOnAnyError?: RegExp;
  /** Functions that a check's own comparison calls, whatever its contract is about. */
  comparators?: RegExp;
}

export interface MutantReader {
  /** A string is why the text cannot be read. */
  analyse(file: string, text: string): Promise<MutantAnalysis | string>;
  compiles(file: string, text: string): Promise<boolean>;
  /**
   * Defines `__msdmd__`, which logs a ProbeEvent the first time that it gets each number, and fires probe 0. With
   * `watchedFolder`, the slips of the code below that folder are logged too.
   */
  probeDefinition(log: string, tag: number, watchedFolder?: string): string;
  /** A statement that makes the module fail as it loads. */
  forcedFailure: string;
}

/** The settings that differ in a copy. `inCopy` maps a path in the repository to its copy, and leaves any other alone. */
export type Redirection = (inCopy: (path: string) => string) => Partial<Config>;

export interface SourceEdit {
  start: number;
  end: number;
  replacement: string;
}

/** One mutant, as its language sees it. */
export interface MutantSite extends SourceEdit {
  operator: Operator;
  /** The enclosing function's name; empty at module level. */
  scope: string;
  /** The mutant is reached when a probe from the first to the last of these fires. */
  probes: [number, number];
  /** Nothing comes back after it, whatever the check. */
  erases: boolean;
}

export interface MutantAnalysis {
  sites: MutantSite[];
  /** Insertions, in the order in which they nest, that call `__msdmd__(N)` when the code after them runs. */
  probes: (SourceEdit & { probe: number })[];
  /** The code that runs only when a function is called, with the first and the last of the probes in it. */
  functions: { start: number; end: number; probes: [number, number] }[];
  /** Where a statement may stand before all the module's own. */
  opening: number;
  /** It imports something, so it may be a facade. */
  imports: boolean;
}

export function insertion(at: number, replacement: string): SourceEdit {
  return { start: at, end: at, replacement };
}
