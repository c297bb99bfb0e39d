// What evidence asks of a language, to know which files can change a result.
import type { PackageRules } from "./packages.js";

/** A language with these rules has children that report the modules which they load, so only those modules count. */
export interface InputRules {
  /** The name that an import of this file ends in. */
  moduleNameOf(file: string): string;
  /** It may name too much, as with an import in a comment; that costs a rerun at worst. */
  importedNames(text: string): string[];
  /** Names of files that can change how the modules in and below their folder load or run. */
  readonly settings?: RegExp;
  readonly lockfiles?: RegExp;
  readonly packages?: PackageRules;
  /** The same for two texts that a build makes the same program of. By default, the lines that are no comments. */
  codeOf?(text: string, file: string): string;
  /** The files that one file of settings builds on. Paths are absolute. */
  extendedBy?(file: string): string[];
}
