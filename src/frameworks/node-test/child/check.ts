// Prepares a process that runs one file's checks through node:test, or as plain functions.
import { prepareCheckProcess } from "../../../child/javascript/testing/check-process.js";
import { attachToNodeTest } from "./adapter.js";

interface Snapshots {
  setResolveSnapshotPath(resolve: () => string): void;
}

export function main(): void {
  prepareCheckProcess((recorder, file) => {
    // node:test names a snapshot after the main script, which here is msdmd's.
    if (recorder.targetsIn(file).some(({ framework }) => framework)) {
      const { snapshot } = process.getBuiltinModule("node:test") as { snapshot?: Snapshots };
      snapshot?.setResolveSnapshotPath(() => `${file}.snapshot`);
    }
    return attachToNodeTest(recorder, () => file);
  });
}
