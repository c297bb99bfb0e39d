// What evidence asks of a language about installed packages, and about installed copies of the repository's own.
import type { Config } from "../model/config.js";
import type { Observed } from "../model/outcome.js";

export interface PackageRules {
  /** The absolute folders in which a check that started now would look for packages. */
  searchedFolders(repository: RepositoryFiles, config: Config): string[];
  /** The files in which installers say what they put into this folder. Undefined where it is no folder of packages. */
  installRecords(folder: string): string[] | undefined;
  /** Gives the function that finds the copies which a check used. */
  copyFinder(repository: RepositoryFiles): (use: PackageUse) => InstalledCopy[];
}

export interface RepositoryFiles {
  root: string;
  /** From the root, over the whole repository. */
  paths: string[];
}

export interface PackageUse {
  observed: Observed;
  /** By each module that the check loaded: the names and paths that its text quotes. */
  quoted: Map<string, string[]>;
}

export interface InstalledCopy {
  name: string;
  /** Each installed file's absolute path, by the path from the root of the file that it was copied from. */
  files: Map<string, string>;
  /** The absolute paths of what was compiled as it was installed, and the folder of its manifest, from the root. */
  extensions?: { files: string[]; home: string };
}
