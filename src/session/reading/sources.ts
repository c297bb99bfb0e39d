// Reads the facts of every file that the configuration and the runners' settings pick.
import { languageOf, LANGUAGES } from "../../languages/index.js";
import type { Config } from "../../model/config.js";
import type { SourceFacts } from "../../model/source.js";
import { noFacts, unreadable } from "../../parser/facts.js";
import { matcher, sourceFiles } from "../../project/roles.js";
import { readRunnerSettings } from "../../project/runner-settings.js";
import type { Tree } from "../../project/tree.js";
import { unreadSourceFiles } from "../../project/unread-sources.js";
import type { FactsCache } from "./facts-cache.js";
import { scanFiles } from "./scan.js";

export async function readSources(tree: Tree, config: Config, cache?: FactsCache): Promise<SourceFacts[]> {
  const settings = await readRunnerSettings(tree);
  const files = sourceFiles(tree.paths, config, settings.of);
  const unread = unreadSourceFiles(tree.paths, config).map((file) => ({ file, role: "source" as const }));
  const scanned = await scanFiles(tree, [...files, ...unread], cache, {
    settings,
    importRoots: config.pythonPath,
  });
  const sources = scanned.filter(({ file, problems }) => problems.length > 0 || languageOf(file));
  const isExcluded = matcher(config.exclude);
  const faults = settings.faults
    .filter(({ file }) => !isExcluded(file))
    .map(({ file, line, message }) =>
      noFacts(
        file,
        "support",
        unreadable(`may say which tests there are, and cannot be read: ${message}`, line),
      ),
    );
  return [...sources, ...faults, ...lockedFolders(tree, config)];
}

/** The facts that a file would have with this text. Undefined where the audit would not read it. */
export async function readAgain(
  project: { tree: Tree; config: Config; sources: SourceFacts[] },
  file: string,
  text: string,
): Promise<SourceFacts | undefined> {
  const { tree, config, sources } = project;
  const settings = await readRunnerSettings(tree);
  const known = sources.find((facts) => facts.file === file);
  const files = known ? [{ file, role: known.role }] : sourceFiles([file], config, settings.of);
  const edited: Tree = {
    ...tree,
    read: (path) =>
      path === file ? { type: "bytes", bytes: Buffer.from(`\uFEFF${text}`) } : tree.read(path),
  };
  return (await scanFiles(edited, files, undefined, { settings, importRoots: config.pythonPath }))[0];
}

/** A folder that cannot be listed may hold declarations, unless a file in it would be left out anyway. */
function lockedFolders({ locked = [] }: Tree, config: Config): SourceFacts[] {
  const isRead = (folder: string): boolean =>
    sourceFiles([`${folder}any.${LANGUAGES[0]!.extensions[0]}`], { ...config, include: undefined }).length >
    0;
  return locked.filter(isRead).map((folder) =>
    noFacts(folder.slice(0, -1), "support", {
      kind: "unreadable-file",
      line: 1,
      message: "is a folder that cannot be listed",
      remedy: 'make it readable, or list it under "exclude" in msdmd.json',
    }),
  );
}
