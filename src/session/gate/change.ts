// A change as the gate sees it: its two versions, and how a scratch copy gets the base's files back.
import { statSync } from "node:fs";
import { posix } from "node:path";
import { type CheckSuccession, checkSuccession } from "../../audit/against/succession.js";
import { LANGUAGES } from "../../languages/index.js";
import { isForeignFolder } from "../../project/skipped.js";
import type { Overlay } from "../../project/tree.js";
import { type Base, openBase, type ProjectWithTexts, withTexts } from "../against/base.js";
import type { Project } from "../reading/project.js";
import { renamedPromises, withRenames } from "./renamed-promises.js";
import { TESTING_WORD, testSideOf } from "./test-side.js";

/** These say which packages to install, in a project that keeps no lockfile. */
const MANIFEST = /^(?:package\.json|pyproject\.toml|setup\.(?:cfg|py))$/;

export interface ProposedChange {
  base: Base;
  before: ProjectWithTexts;
  now: ProjectWithTexts;
  /** From the base's id of each renamed promise to today's, which `before` has already. */
  renames: Map<string, string>;
  checks: CheckSuccession;
  /** Every file that differs, from the project's root, so some may start with `../`. */
  paths: string[];
  /** Those that a scratch copy can put back: the project's own, short of installed packages. */
  own: string[];
  /** Those of the project's own that belong to its tests. */
  testSide: string[];
  /** Those that seem to belong to tests and cannot be put back, such as a helper in a sibling package. */
  stranded: string[];
}

export async function openChange(ref: string, project: Project): Promise<ProposedChange> {
  const opened = await openBase(ref, project.root, false);
  const renames = renamedPromises(opened.project, project);
  const base = withRenames(opened, renames);
  const [before, now] = [withTexts(base.project), withTexts(project)];
  const paths = base.changed.paths
    .filter((path) => !path.split("/").includes(".msdmd"))
    .map((path) => posix.relative(`/${base.repository.prefix}`, `/${path}`));
  const written = paths.filter((path) => !path.split("/").some(isForeignFolder));
  const own = restorable(
    written.filter((path) => !path.startsWith("../")),
    before,
  );
  const stranded = written.filter((path) => !own.includes(path) && TESTING_WORD.test(path));
  const checks = checkSuccession(before, now);
  return { base, before, now, renames, checks, paths, own, stranded, testSide: testSideOf(own, before, now) };
}

/** Not a submodule, a file that is too large to read, or one whose folder has become a link. */
function restorable(paths: string[], { root, tree }: Project): string[] {
  const [changed, existed] = [new Set(paths), new Set(tree.paths)];
  tree.prefetch?.(paths);
  return paths.filter(
    (path) =>
      !path.split("/").some((_, at, names) => changed.has(names.slice(0, at).join("/"))) &&
      !statSync(`${root}/${path}`, { throwIfNoEntry: false })?.isDirectory() &&
      (tree.read(path).type === "bytes" || !existed.has(path)),
  );
}

/** The base's version of these files. One that the change added is taken away. */
export function restored({ before: { tree } }: ProposedChange, paths: string[]): Overlay {
  tree.prefetch?.(paths);
  return new Map(
    paths.map((path) => {
      const content = tree.read(path);
      return [path, content.type === "bytes" ? content.bytes : null];
    }),
  );
}

/**
 * The changed files that stay as the change has them when the base is tried: installed packages, and what lies outside
 * the project. Where a check depends on one, its failing at the base may be the change's own doing.
 */
export function unrestorable({ paths, own }: ProposedChange): string[] {
  const isLockfile = (name: string): boolean => LANGUAGES.some(({ inputs }) => inputs?.lockfiles?.test(name));
  const restoring = new Set(own);
  return paths.filter((path) => {
    const name = posix.basename(path);
    return !restoring.has(path) || isLockfile(name) || MANIFEST.test(name);
  });
}
