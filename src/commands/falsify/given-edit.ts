// Reads the edit that `falsify` is given, and refuses one that could not be a falsifier.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Falsifier } from "../../model/mutation.js";
import { UsageError } from "../../model/usage-error.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { faultOf } from "../../mutation/falsifiers/gaps.js";
import { normalise } from "../../parser/lines.js";
import { overlaid } from "../../project/tree.js";
import { workingTree } from "../../project/working-tree.js";
import { type Project, readProject } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { type UnstagedEdit, unstagedEdit } from "./from-diff.js";
import type { WrittenEdit } from "./record.js";

/** The working tree's unstaged changes are those to `files`, or else to every source and data file. */
export type GivenEdit = { edits: WrittenEdit[] } | { fromDiff: true; files?: string[] };

export interface OpenedEdit {
  edits: WrittenEdit[];
  diff: UnstagedEdit | undefined;
  /** The project without the edit. With `fromDiff` that is the one in git's index. */
  cleanProject(): Promise<Project>;
}

export async function openEdit(session: Session, given: GivenEdit): Promise<OpenedEdit> {
  const working = await session.project();
  const inProject = (path: string): string => fromRoot(path, working.root);
  const diff = "fromDiff" in given ? unstagedEdit(working, given.files?.map(inProject) ?? []) : undefined;
  const cleanProject = (): Promise<Project> =>
    diff ? readProject(overlaid(workingTree(working.root), diff.overlay)) : session.project();
  const edits = ("edits" in given ? given : diff!).edits.map(({ file, find, replace }) => ({
    file: inProject(file),
    find: normalise(find),
    replace: normalise(replace),
  }));
  return { edits, diff, cleanProject };
}

export function refuseFaults(
  { also, edits }: { also: string[]; edits: WrittenEdit[] },
  project: Project,
): void {
  if (edits.length === 0 || edits.some(({ find }) => find === ""))
    throw new UsageError("--find needs the text to replace");
  if (edits.some(({ find, replace }) => find === replace))
    throw new UsageError("--replace is the same as --find, so the edit changes nothing");
  const draft: Pick<Falsifier, "also" | "edits" | "line"> = {
    also,
    line: 1,
    edits: edits.map((edit) => ({ ...edit, line: 1 })),
  };
  const fault = faultOf(
    draft,
    new Map(project.graph.contracts.map((each) => [each.id, each])),
    new EditableFiles(project),
  );
  if (fault) throw new UsageError(`nothing was recorded: the falsifier ${fault.message}; ${fault.remedy}`);
}

/** A path counts from the root, else from the working directory. */
function fromRoot(path: string, root: string): string {
  const typed = path.replaceAll("\\", "/");
  const absolute = [resolve(root, typed), resolve(typed)].find(existsSync);
  return relative(root, absolute === undefined ? resolve(root, typed) : realpathSync(absolute));
}
