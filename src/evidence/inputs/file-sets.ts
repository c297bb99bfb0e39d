// Lists the files that count for a result unseen, and those of them that changed while the job ran.
import { workingTree } from "../../project/working-tree.js";
import type { InputKey } from "../receipts/receipt.js";
import { type CurrentInputs, withoutTools } from "./current.js";
import { fileKey, keptFileKey } from "./dependencies.js";
import { isModule } from "./module-names.js";
import type { Snapshot } from "./snapshot.js";

export interface FileSet {
  keys: InputKey[];
  changed: string[];
}

/** `name` is the key that marks the set's group in a receipt. */
export function fileSetOf(
  name: InputKey,
  before: Snapshot,
  after: CurrentInputs,
  outputs: string[],
): FileSet {
  const { disk, unobserved } = after;
  const isInput = (path: string): boolean => !outputs.includes(path);
  const hasChanged = (path: string): boolean => before.differs(path, disk);
  if (name === "everything:") {
    const files = after.everyFile(withoutTools(workingTree(disk.root).paths)).filter(isInput);
    const earlier = before.files().filter((path) => isInput(path) && !unobserved.isIgnoredForUnwatched(path));
    return { keys: files.map(fileKey), changed: [...new Set([...earlier, ...files])].filter(hasChanged) };
  }
  const tracked = new Set(unobserved.trackedIn(name).filter(isInput));
  // A file that git has yet to be told of may be data, or a log. One that changed under the run is taken for a log.
  const others = (name === "tracked:." ? before.files() : []).filter(
    (path) => !tracked.has(path) && isInput(path) && unobserved.counts(path) && !hasChanged(path),
  );
  return {
    keys: [...[...tracked].map(fileKey), ...others.map(unobserved.hasRepository ? keptFileKey : fileKey)],
    changed: [...tracked].filter(hasChanged),
  };
}

/** A project's own runner writes coverage and reports as it pleases: whatever it leaves that is neither tracked nor a module. */
export function runnersProducts(before: Snapshot, after: CurrentInputs): string[] {
  const tracked = new Set(after.unobserved.trackedPaths());
  return withoutTools(workingTree(after.disk.root).paths).filter(
    (path) => !tracked.has(path) && !isModule(path) && before.wasTouched(path, after.disk),
  );
}
