// Asks git for the code that a stale falsifier was written for, and follows the falsifier from there.
import type { Falsifier } from "../../model/mutation.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { repositoryOf } from "../../project/git/repository.js";
import type { EditableFiles } from "./editable.js";
import { type EarlierText, followEdits, type WrittenEdit } from "./follow.js";
import { occurrencesOf } from "./locate.js";

/** The edits that `falsify --refresh` would write. Undefined where it would leave the falsifier. */
export function refreshedEdits(falsifier: Falsifier, now: EditableFiles): WrittenEdit[] | undefined {
  return followEdits(falsifier.edits, earlierText(falsifier, now.project.tree.root), now);
}

/** From the first in which every edit applies: HEAD, the last commit to change the falsifier's file, or the index. */
function earlierText({ file: own, edits }: Falsifier, root: string): EarlierText {
  const repository = repositoryOf(root);
  if (!repository) return () => undefined;
  const recorded = repository.ask(["log", "-1", "--format=%H", "--", repository.prefix + own]);
  const versions = ["HEAD", ...(recorded ? [recorded] : []), ":0"].map((revision): EarlierText => (file) => {
    const { status, stdout } = repository.spawn([
      "cat-file",
      "blob",
      `${revision}:${repository.prefix}${file}`,
    ]);
    return status === 0 ? normalise(decode(stdout).text) : undefined;
  });
  const applies = (textOf: EarlierText): boolean =>
    edits.every(({ file, find }) => occurrencesOf(find, textOf(file) ?? "").length === 1);
  return versions.find(applies) ?? (() => undefined);
}
