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
  /** The version of Node.js that the project asks for, as the tag of an image, and any file that names it. */
  node?: { version: string; file?: string } | undefined;
  /** What the user must still do before a CI job can work. */
  warning?: string | undefined;
  /** Where installing puts the project's programs, from the top of the repository, if that is not on PATH. */
  binFolder?: string | undefined;
  /** The lines of the steps that provide the language on GitHub Actions, unindented. */
  githubSteps?: string[];
  /** The shell commands that provide it in a Debian image. */
  debianCommands?: string[];
  /** The shell commands, run at the top of the repository, that install the project's packages. */
  installCommands: string[];
  /** The shell command, run at the project's root, with which the project runs its tests. */
  testCommand?: string | undefined;
}

/** The root and each folder above it, nearest first, as prefixes. */
export function foldersFrom(prefix: string): string[] {
  return prefix === "" ? [""] : [prefix, ...foldersFrom(prefix.replace(/[^/]+\/$/, ""))];
}

/** The version in the nearest of a tool's `files`, or in the line of .tool-versions that `tool` matches. */
export function pinnedVersion(
  { prefix, textAt }: SurveyedProject,
  files: string[],
  tool: string,
): { version: string; file: string } | undefined {
  for (const file of foldersFrom(prefix).flatMap((folder) =>
    [...files, ".tool-versions"].map((name) => folder + name),
  )) {
    const lead = file.endsWith(".tool-versions") ? `(?:${tool})[ \\t]+` : "";
    const version = new RegExp(`^[ \\t]*${lead}v?([\\w.*/-]+)`, "m").exec(textAt(file) ?? "")?.[1];
    if (version !== undefined) return { version, file };
  }
  return undefined;
}

/** A shell command that runs in a folder, which is given as a prefix. */
export function inFolder({ quoted }: SurveyedProject, folder: string, command: string): string {
  return folder ? `(cd ${quoted(`./${folder.slice(0, -1)}`)} && ${command})` : command;
}
