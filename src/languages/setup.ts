// What `msdmd init` and `msdmd migrate` need to know of a language.
import type { SourceFacts } from "../model/source.js";

export interface SetupRules {
  /** The name, without its extension, of the file that an import of its folder loads. */
  readonly folderModule?: string;
  /** What people call the language of this file. */
  titleOf(file: string): string;
  /** Undefined where the project makes no use of the language. It reads files, and runs nothing. */
  survey(project: SurveyedProject): Promise<LanguageSetup | undefined>;
}

export interface SurveyedProject {
  /** From the top of the repository to the project's root: empty, or ending in a slash. */
  prefix: string;
  /** Every file of the project, from its root. */
  paths: string[];
  /** The files in this language that the audit reads. */
  sources: SourceFacts[];
  /** By a path from the top of the repository. Undefined where there is no such file. */
  textAt(path: string): string | undefined;
  /** Makes one word of a shell command. */
  quoted(word: string): string;
}

export interface LanguageSetup {
  frameworks: string[];
  /** The project's packages bring msdmd with them. */
  installsMsdmd?: boolean;
  /** The lines of the steps that provide the language on GitHub Actions, unindented. */
  githubSteps?: string[];
  /** The shell commands that provide it in a Debian image. */
  debianCommands?: string[];
  /** The shell commands, run at the top of the repository, that install the project's packages. */
  installCommands: string[];
  /** The shell command, run at the project's root, with which the project runs its tests. */
  testCommand?: string | undefined;
}
