// What the parser and the audit ask of a language.
import type { Obstacle, Outline } from "../model/source.js";
import type { Region, SyntaxFault } from "../parser/regions.js";

export interface ReadingRules {
  /** One that is too large to load at start-up is given as `load`, and is also listed in loaded-readers.ts. */
  readonly reader: Reader | { load(): Promise<Reader> };
  /**
   * A cheaper way to the regions of a file's text down to its last fence, where the file holds no tests.
   * Undefined where that part alone does not show what is a comment.
   */
  skim?(head: string): Region[] | undefined;
  /** Absent for a language whose tests msdmd can neither find nor run. */
  readonly tests?: TestRules;
  /** True for a file that by its name holds no code to make a promise about. */
  isHollow?(file: string): boolean;
  /** Puts a `call` in the form in which the language compares names. */
  normaliseCall?(call: string): string;
  /** For a file that is only partly code: the offsets of whole lines that can hold line comments, if it has any. */
  linesOfCode?(text: string): { start: number; end: number } | undefined;
  /** Sticky. One comment, docstring or blank line at the top of a file, to its line's end. New blocks go below these. */
  readonly headPart?: RegExp;
  /** Matches such a part that works only at the top of a file, and so never moves below a new block. */
  readonly pinned?: RegExp;
  /** Matches such a part that speaks of the line below it, and so is never parted from that line. */
  readonly aboutNextLine?: RegExp;
}

export type Reader = (text: string, file: string) => Reading;

/** One file's text, parsed. Nothing here touches the disk. */
export interface Reading {
  regions(): Region[];
  outline(surroundings: Surroundings): Outline;
  /** What `ImportRules.follow` needs to know of this file. It is cached as JSON. */
  exports?(): unknown;
  fault?: SyntaxFault | undefined;
}

/** All that an outline depends on besides its own file's text and name. */
export interface Surroundings {
  /** It is in a test folder, with neither a test's name nor CHECKS. */
  isHelper?: boolean;
  hasChecks?: boolean;
  /** By framework: what its `discovery.settings` gave for this file. */
  settings?: Record<string, unknown>;
  /** What `ImportRules.follow` found, by the reference in the outline's `imports`. */
  imported?: Record<string, unknown>;
}

export interface TestRules {
  /** Whether a file in a test folder may hold tests although it lacks a test's name. */
  readonly inHelpers: boolean;
  /** For `msdmd plant`: one for each dialect that it reports on. */
  readonly samples: readonly TestSample[];
  /** Why a call does not resolve and what to do, where the language can say it better than the audit. */
  readonly obstacles?: ObstacleWording;
  /** Absent where one file's tests never depend on another file. */
  readonly imports?: ImportRules;
}

export type ObstacleWording = Partial<Record<Obstacle, [reason: string, remedy: string]>>;

export interface TestSample {
  readonly dialect: string;
  readonly extensions: readonly string[];
  /** Where a project that has no test file would put one. */
  readonly file: string;
  /** A test, to append to a file, and what `call` names it. `stem` is in snake_case. */
  test(stem: string): { name: string; text: string };
}

/** A reference is a string of the language's own making. What it means may depend on the file's folder, but not on the file. */
export interface ImportRules {
  /** What the reference stands for, as JSON. Undefined where it leads out of the project, or to nothing that bears on tests. */
  follow(reference: string, folder: string, project: ProjectFiles): Promise<unknown>;
  /** Where a reference in an outline's `borrows` leads. */
  locate?(
    reference: string,
    folder: string,
    has: (file: string) => boolean,
  ): { file: string; name: string } | undefined;
}

export interface ProjectFiles {
  /** Folders that configuration adds to where imports are looked for. */
  readonly importRoots: readonly string[];
  has(this: void, file: string): boolean;
  exportsOf(file: string): Promise<unknown>;
}
