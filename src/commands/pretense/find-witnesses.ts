// Finds the witnesses under the given paths, executing nothing.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { isUnder } from "../../model/paths/folders.js";
import { languageOf } from "../../languages/index.js";
import type { FileWitnesses, FoundWitness, ModelReader } from "../../languages/models.js";
import { UsageError } from "../../model/usage-error.js";
import { decode } from "../../project/decode.js";
import { sourceFiles } from "../../project/roles.js";
import type { Project } from "../../session/reading/project.js";

export interface RunnableWitness extends FoundWitness {
  reader: ModelReader;
}

export interface ProjectWitnesses extends FileWitnesses {
  witnesses: RunnableWitness[];
}

export async function findWitnesses(project: Project, paths: string[]): Promise<ProjectWitnesses> {
  const found: ProjectWitnesses = { witnesses: [], loadErrors: [], notes: [] };
  for (const file of filesUnder(project, paths)) {
    const reader = await languageOf(file)?.models?.open();
    if (!reader) continue;
    const content = project.tree.read(file);
    if (content.type === "unreadable")
      found.loadErrors.push({ file, line: 1, message: `cannot be read (${content.cause})` });
    if (content.type !== "bytes") continue;
    const inFile = reader.witnessesIn(file, decode(content.bytes).text.replace(/\r\n?/g, "\n"));
    found.witnesses.push(...inFile.witnesses.map((witness) => ({ ...witness, reader })));
    found.loadErrors.push(...inFile.loadErrors);
    found.notes.push(...inFile.notes);
  }
  return found;
}

/** A path counts from the working directory, else from the root. One that configuration leaves out is read when named. */
function filesUnder({ root, tree, config, sources }: Project, paths: string[]): string[] {
  const audited = sources.map(({ file }) => file);
  if (paths.length === 0) return audited;
  const files = paths.flatMap((path) => {
    const absolute = [resolve(path), resolve(root, path)]
      .filter(existsSync)
      .map((each) => realpathSync(each));
    const inside = absolute.map((each) => relative(root, each)).find((each) => !/^\.\.(?:\/|$)/.test(each));
    if (inside === undefined) throw new UsageError(`"${path}" is not a file or folder under ${root}`);
    const isNamed = (file: string): boolean => isUnder(file, inside);
    if (audited.some(isNamed)) return audited.filter(isNamed);
    const unfiltered = sourceFiles(tree.paths, { ...config, include: undefined, exclude: [] });
    return unfiltered.map(({ file }) => file).filter(isNamed);
  });
  return [...new Set(files)].sort();
}
