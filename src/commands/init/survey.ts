// What a project is written in, tested with and installed by.
import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import { extensionOf } from "../../model/extension.js";
import { languageNameOf } from "../../languages/index.js";
import { decode } from "../../project/decode.js";
import type { Project } from "../../session/reading/project.js";
import { linesOf } from "./step.js";

export interface Survey {
  languages: string[];
  frameworks: string[];
  /** Present where there is a package.json. */
  node?: {
    hasMsdmd: boolean;
    /** From the top of the repository to the folder with the lockfile; empty for the top itself. */
    folder: string;
    lockfile: Lockfile | undefined;
  };
  /** Present where there is Python. */
  python?: { requirements: string[]; isPackage: boolean };
}

const LOCKFILES = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock"] as const;
export type Lockfile = (typeof LOCKFILES)[number];

const REQUIREMENTS = /^(?:requirements(?:[-_/](?:dev|tests?))?|(?:dev|test)[-_]requirements)\.txt$/;

export function surveyOf(project: Project, top: string): Survey {
  const { root, tree, sources } = project;
  const textOf = (file: string): string => {
    const content = tree.read(file);
    return content.type === "bytes" ? decode(content.bytes).text : "";
  };
  const languages = new Set(sources.map(({ file }) => languageName(file)));
  const folders = foldersUpTo(top, root).filter((folder) => existsSync(`${folder}/package.json`));
  const manifests = folders.map((folder) => linesOf(`${folder}/package.json`)!.join("\n")).join("\n");
  const frameworks = new Set<string>([
    ...sources.flatMap(({ outline }) => outline?.framework ?? []).filter((name) => name !== "globals"),
    ...["vitest", "jest"].filter((name) => dependsOn(manifests, name)),
    ...sources.flatMap(({ file, role, outline }) => {
      if (languageNameOf(file) !== "python" || role === "source") return [];
      const text = textOf(file);
      const hasFunctions = outline?.callables.some(
        ({ executable, name }) => executable && !name.includes("."),
      );
      if (file.endsWith("conftest.py") || /^(?:import|from) pytest\b/m.test(text)) return "pytest";
      return /^(?:import|from) unittest\b(?!\.mock| import mock)/m.test(text)
        ? "unittest"
        : hasFunctions
          ? "pytest"
          : [];
    }),
  ]);
  const lockfileIn = (folder: string): Lockfile | undefined =>
    LOCKFILES.find((name) => existsSync(`${folder}/${name}`));
  const installed = folders.find(lockfileIn) ?? folders[0];
  return {
    languages: [...languages].sort(),
    frameworks: [...frameworks].sort(),
    ...(installed !== undefined && {
      node: {
        hasMsdmd: dependsOn(manifests, "msdmd"),
        folder: relative(top, installed),
        lockfile: lockfileIn(installed),
      },
    }),
    ...(languages.has("Python") && {
      python: {
        requirements: tree.paths.filter((path) => REQUIREMENTS.test(path)),
        isPackage:
          tree.paths.includes("setup.py") || /^\[(?:project|tool\.poetry)\]/m.test(textOf("pyproject.toml")),
      },
    }),
  };
}

function languageName(file: string): string {
  const [language, extension] = [languageNameOf(file), extensionOf(file)];
  if (language === "javascript") return extension.includes("ts") ? "TypeScript" : "JavaScript";
  return language === "python" ? "Python" : `.${extension}`;
}

function foldersUpTo(top: string, folder: string): string[] {
  return folder === top || folder === dirname(folder)
    ? [folder]
    : [folder, ...foldersUpTo(top, dirname(folder))];
}

function dependsOn(manifests: string, name: string): boolean {
  return new RegExp(`ependencies"\\s*:\\s*\\{[^}]*"${name}"\\s*:`).test(manifests);
}
