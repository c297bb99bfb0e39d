// Reads a project's falsifiers, and adds the gaps that they have to its graph.
import { bySpan, type EvidenceGraph } from "../../model/graph.js";
import type { Falsifier } from "../../model/mutation.js";
import { EditableFiles, type EditableProject } from "../../mutation/falsifiers/editable.js";
import { falsifierGaps } from "../../mutation/falsifiers/gaps.js";
import { type FalsifierFile, readFalsifierFiles } from "../../mutation/falsifiers/list.js";
import { falsifierFilesIn } from "../../mutation/falsifiers/names.js";
import { cacheFile } from "../../project/cache-file.js";
import type { Tree } from "../../project/tree.js";

/** `falsifiers` are by contract id. */
export async function readFalsifiers(
  project: EditableProject & { graph: EvidenceGraph },
): Promise<{ graph: EvidenceGraph; falsifiers: Map<string, Falsifier[]> }> {
  const { tree, graph } = project;
  if (falsifierFilesIn(tree.paths).length === 0) return { graph, falsifiers: new Map() };
  const files = await readThroughCache(tree);
  const gaps = [
    ...graph.gaps,
    ...(await falsifierGaps(files, graph.contracts, new EditableFiles(project))),
  ].sort(bySpan);
  const falsifiers = new Map(files.map(({ contract, falsifiers: own }) => [contract, own]));
  return { graph: { ...graph, gaps }, falsifiers };
}

/** Entries are keyed by a file's whole text, so the YAML library loads only for a text that has not been seen. */
async function readThroughCache(tree: Tree): Promise<FalsifierFile[]> {
  const store = cacheFile<[string, FalsifierFile][]>(tree.root, "falsifiers");
  const known = new Map(store.read());
  const keys = new Map<string, string>();
  const files = await readFalsifierFiles(tree, (file, text) => {
    keys.set(file, `${file}\0${text}`);
    return known.get(keys.get(file)!);
  });
  if ([...keys.values()].every((key) => known.has(key))) return files;
  for (const parsed of files) {
    const key = keys.get(parsed.file);
    if (key === undefined) continue;
    known.delete(key);
    known.set(key, parsed);
  }
  // There is room for the working tree's, the index's and a commit's.
  store.write([...known].slice(-3 * files.length));
  return files;
}
