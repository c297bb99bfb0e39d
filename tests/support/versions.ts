// Projects that exist only in memory, and what the comparison of two of them finds.
import { differencesOf } from "../../src/session/against/changes.js";
import { readProject } from "../../src/session/reading/project.js";
import { readBaseline } from "../../src/session/stored-baseline.js";
import { named } from "./adoption.js";

type Files = Record<string, string | undefined>;

export function inMemory(files: Files) {
  return readProject({
    root: "/project",
    paths: Object.keys(files)
      .filter((path) => files[path] !== undefined)
      .sort(),
    stamp: () => undefined,
    read: (path) =>
      files[path] === undefined ? { type: "absent" } : { type: "bytes", bytes: Buffer.from(files[path]) },
  });
}

/** `changed` is laid over `files`, and undefined deletes one. */
export async function differences(files: Files, changed: Files) {
  const before = await inMemory(files);
  const found = await differencesOf(
    before,
    readBaseline(before.tree, "refuse"),
    await inMemory({ ...files, ...changed }),
  );
  return {
    findings: [...named(found.refused).map((each) => `REFUSED ${each}`), ...named(found.listed)],
    facts: named(found.facts),
  };
}
