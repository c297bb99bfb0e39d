// Projects with falsifiers, in memory and on disk.
import { readProject } from "../../src/session/reading/project.js";

/** A file of falsifiers. Each is [file, find, replace], with any further keys after those. */
export function falsifiers(id: string, ...entries) {
  const list = entries.map(([file, find, replace, more]) => ({
    why: "broken",
    edits: [{ file, find, replace }],
    ...more,
  }));
  return { [`msdmd.falsifiers/${id}.yaml`]: JSON.stringify(list, null, 2) };
}

export function projectIn(files: Record<string, string | Buffer>) {
  process.env.MSDMD_NO_CACHE = "1";
  return readProject({
    root: "/project",
    paths: Object.keys(files).sort(),
    stamp: () => undefined,
    read: (path) => (path in files ? { type: "bytes", bytes: Buffer.from(files[path]) } : { type: "absent" }),
  });
}

export async function falsifierGapsIn(files: Record<string, string | Buffer>) {
  return (await projectIn(files)).graph.gaps.filter(({ kind }) => kind.endsWith("falsifier"));
}

/** What the judge is given for one edit to one file. */
export function falsified(file: string, before: string, find: string, replace: string, raises?: string) {
  const start = before.indexOf(find);
  const edits = [{ start, end: start + find.length, replacement: replace }];
  return {
    files: [{ file, before, after: before.replace(find, () => replace), edits }],
    raises,
  };
}
