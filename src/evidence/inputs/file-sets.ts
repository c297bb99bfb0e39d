// Lists the files that count for a result unseen, and those of them that changed while the job ran.
import { statSync } from "node:fs";
import type { Observed } from "../../model/outcome.js";
import { workingTree } from "../../project/working-tree.js";
import type { InputKey } from "../receipts/receipt.js";
import { type CurrentInputs, withoutTools } from "./current.js";
import { fileKey, keptFileKey, localFileKey } from "./dependencies.js";
import { ignoredFileKey } from "./local-files.js";
import { isModule } from "./module-names.js";
import { parentOf } from "./paths.js";
import { isLockfile } from "./settings.js";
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
  if (name === "ignored:")
    return {
      keys: after
        .ignoredFiles()
        .filter(isInput)
        .map((path) => ignoredFileKey(path, disk)),
      changed: [],
    };
  if (name === "everything:") {
    const tracked = new Set(unobserved.trackedPaths() ?? after.paths);
    const files = after.everyFile(withoutTools(workingTree(disk.root).paths)).filter(isInput);
    const earlier = before.files().filter((path) => isInput(path) && !unobserved.isIgnoredForUnwatched(path));
    return {
      keys: files.map((path) => (tracked.has(path) ? fileKey : localFileKey)(path)),
      changed: [...new Set([...earlier, ...files])].filter(hasChanged),
    };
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

/**
 * The files that the job left, and that are no input. A project's own runner writes coverage and reports as it pleases:
 * that is whatever changed and is neither tracked nor code. A lockfile that git ignores is the installer's.
 */
export function productsOf(
  before: Snapshot,
  after: CurrentInputs,
  observations: Observed[],
  hadRunner: boolean,
): string[] {
  const { disk, unobserved } = after;
  const tracked = new Set(unobserved.trackedPaths());
  const read = new Set(observations.flatMap((each) => each.read));
  // Runners list the root for their own ends, and leave their reports there.
  const listed = new Set(observations.flatMap((each) => each.listed).filter((folder) => folder !== "."));
  const isUsed = (path: string): boolean => read.has(path) || listed.has(parentOf(path));
  const candidates = [
    ...(hadRunner ? withoutTools(workingTree(disk.root).paths) : []),
    // A program that the job built stays an input, like a module.
    ...(observations.some(({ everything }) => everything)
      ? after.ignoredFiles().filter((path) => !isProgram(`${disk.root}/${path}`))
      : []),
  ];
  const lockfiles = (disk.entriesOf(".") ?? []).filter(isLockfile);
  return [
    ...candidates.filter(
      (path) => !tracked.has(path) && !isModule(path) && !isUsed(path) && before.wasTouched(path, disk),
    ),
    ...lockfiles.filter((path) => after.isLocal(path) && !read.has(path)),
  ];
}

function isProgram(file: string): boolean {
  return ((statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0;
}
