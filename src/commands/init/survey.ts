// What a project is written in, tested with and installed by, as each language sees it.
import { statSync } from "node:fs";
import { languageOf, LANGUAGES } from "../../languages/index.js";
import type { LanguageSetup } from "../../languages/setup.js";
import { extensionOf } from "../../model/paths/extension.js";
import type { Repository } from "../../project/git/repository.js";
import type { Project } from "../../session/reading/project.js";
import { quoted } from "./shell.js";
import { linesOf } from "./step.js";

export interface Survey {
  languages: string[];
  frameworks: string[];
  installsMsdmd: boolean;
  hasSubmodules: boolean;
  /** What msdmd runs on in a CI job. */
  node: NonNullable<LanguageSetup["node"]>;
  /** One for each language that the project uses. */
  setups: LanguageSetup[];
}

export async function surveyOf(
  { root, tree, sources }: Project,
  repository: Repository | undefined,
): Promise<Survey> {
  const { top = root, prefix = "" } = repository ?? {};
  const textAt = (path: string): string | undefined =>
    statSync(`${top}/${path}`, { throwIfNoEntry: false })?.isFile()
      ? linesOf(`${top}/${path}`)!.join("\n")
      : undefined;
  const setups: Survey["setups"] = [];
  for (const language of LANGUAGES) {
    const own = sources.filter(({ file }) => languageOf(file) === language);
    const setup = await language.setup?.survey({ prefix, paths: tree.paths, sources: own, textAt, quoted });
    if (setup) setups.push(setup);
  }
  const titles = sources.map(({ file }) => languageOf(file)?.setup?.titleOf(file) ?? `.${extensionOf(file)}`);
  return {
    languages: [...new Set(titles)].sort(),
    frameworks: [...new Set(setups.flatMap(({ frameworks }) => frameworks))].sort(),
    installsMsdmd: setups.some(({ installsMsdmd }) => installsMsdmd),
    hasSubmodules: textAt(".gitmodules") !== undefined,
    node: setups.find(({ node }) => node)?.node ?? { version: "22" },
    setups,
  };
}
