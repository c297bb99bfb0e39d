// The user's job: re-anchor the falsifiers that only a formatter or a move has displaced, and leave the rest.
import { isDeepStrictEqual } from "node:util";
import { languageOf } from "../../languages/index.js";
import { extensionOf } from "../../model/paths/extension.js";
import type { Falsifier, FalsifierEdit } from "../../model/mutation.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { locateFalsifier, occurrencesOf } from "../../mutation/falsifiers/locate.js";
import { normalise } from "../../parser/lines.js";
import { lineFinder } from "../../parser/regions.js";
import { decode } from "../../project/decode.js";
import { repositoryOf } from "../../project/git/repository.js";
import { saveFiles } from "../../project/save-files.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { contractNamed } from "./falsify.js";
import { reanchored } from "./reanchor.js";
import { rewritten, type WrittenEdit, writtenEdits } from "./record.js";
import type { RefreshReport } from "./report.js";

/** Without `ids`, every contract's. It executes nothing. */
export async function refresh(session: Session, ids: string[] = []): Promise<RefreshReport> {
  const project = await session.project();
  for (const id of ids) contractNamed(id, project);
  const isWanted = (id: string): boolean => ids.length === 0 || ids.includes(id);
  const editable = new EditableFiles(project);
  const refreshed: RefreshReport["refreshed"] = [];
  const stale = project.graph.gaps.filter(({ kind, id }) => kind === "stale-falsifier" && isWanted(id));
  const files = [...new Set(stale.map(({ id }) => id))].flatMap((id) => {
    const falsifiers = project.falsifiers.get(id)!;
    const mended = falsifiers.map((falsifier) => mendedEdits(falsifier, project, editable));
    const changes = mended.flatMap((edits, at) =>
      edits.flatMap((edit, index) => {
        const old = falsifiers[at]!.edits[index]!;
        const keys = (["file", "find", "replace"] as const).filter((key) => edit[key] !== old[key]);
        const { text } = editable.read(edit.file) ?? { text: "" };
        const anchor = { file: edit.file, line: lineFinder(text)(text.indexOf(edit.find)) };
        if (keys.length > 0) refreshed.push({ id, file: falsifiers[at]!.file, line: old.line, anchor });
        return keys.map((key) => ({ path: [at, "edits", index, key], value: edit[key] }));
      }),
    );
    const isRight = (read: Falsifier[]): boolean =>
      isDeepStrictEqual(
        read.map(({ edits }) => writtenEdits(edits)),
        mended,
      );
    return changes.length > 0 ? rewritten(project.tree, falsifiers[0]!.file, changes, isRight).saved : [];
  });
  saveFiles(files);
  session.update(refreshed.map(({ file }) => ({ file })));
  const left = (await session.project()).graph.gaps
    .filter(({ kind, id }) => kind.endsWith("-falsifier") && isWanted(id))
    .map(({ id, file, line, message }) => ({ id, file, line, message }));
  return { schemaVersion: 1, ok: left.length === 0, refreshed, left };
}

/** All of a falsifier's edits are mended, or none: half of one may not break the promise. */
function mendedEdits(falsifier: Falsifier, project: Project, editable: EditableFiles): WrittenEdit[] {
  const edits = falsifier.edits.map((edit): FalsifierEdit => {
    const text = editable.read(edit.file)?.text;
    const inPlace = text === undefined ? undefined : reanchored(edit, text);
    const isGone = text === undefined || occurrencesOf(edit.find, text).length === 0;
    return { ...edit, ...(inPlace ?? (isGone && movedEdit(edit, falsifier, project, editable))) };
  });
  return writtenEdits(Array.isArray(locateFalsifier({ edits }, editable)) ? edits : falsifier.edits);
}

function movedEdit(
  edit: FalsifierEdit,
  falsifier: Falsifier,
  project: Project,
  editable: EditableFiles,
): WrittenEdit | undefined {
  const kindOf = (file: string): unknown => languageOf(file) ?? extensionOf(file);
  const longestWord = edit.find.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));
  const places = project.tree.paths
    .filter((file) => file !== edit.file && kindOf(file) === kindOf(edit.file))
    .filter((file) => editable.read(file)?.text.includes(longestWord) && !editable.whyProtected(file))
    .flatMap((file) => {
      const found = reanchored(edit, editable.read(file)!.text);
      return found && hasArrived(edit, file, falsifier, project) ? { ...found, file } : [];
    });
  return places.length === 1 ? places[0] : undefined;
}

/** The same line may have stood in another file all along, while the code that the falsifier meant was rewritten. */
function hasArrived(
  edit: FalsifierEdit,
  file: string,
  falsifier: Falsifier,
  { root, tree, graph }: Project,
): boolean {
  const repository = repositoryOf(root);
  const path = (each: string): string => repository!.prefix + each;
  const commit =
    repository?.ask(["log", "-1", "--format=%H", "--", path(falsifier.file)]) ||
    repository?.ask(["rev-parse", "--verify", "--quiet", "HEAD"]);
  if (!commit) {
    const declaresIt = graph.contracts.some((each) => each.id === falsifier.contract && each.file === file);
    return declaresIt || tree.read(edit.file).type === "absent";
  }
  const { status, stdout } = repository!.spawn(["cat-file", "blob", `${commit}:${path(file)}`]);
  const then = status === 0 ? normalise(decode(stdout).text) : "";
  const wasOriginGone = repository!.spawn(["cat-file", "-e", `${commit}:${path(edit.file)}`]).status !== 0;
  return wasOriginGone || (!then.includes(edit.find) && !reanchored(edit, then));
}
