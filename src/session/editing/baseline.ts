// Edits of single lines of the baseline, which leave the rest of the file as it was saved.
import { emptyBaseline, keyOf, printBaseline } from "../../audit/baseline/format.js";
import { BASELINE_FILE, type BaselineEntry, type GapIdentity } from "../../model/baseline.js";
import type { Tree } from "../../project/tree.js";
import { readBaseline } from "../stored-baseline.js";
import { editableText } from "./files.js";
import { EditableText, type FileEdit } from "./text-edit.js";

/** The added lines go where sorting would put the first. A baseline is created only where there is a line to add. */
export function baselineEdit(tree: Tree, removed: BaselineEntry[], added: GapIdentity[]): FileEdit {
  const baseline = readBaseline(tree, "refuse");
  const lines = added.map(keyOf).sort();
  if (!baseline) {
    const edit = new EditableText("").insertLines(0, [printBaseline(emptyBaseline()).trimEnd(), ...lines]);
    return { file: BASELINE_FILE, isNew: true, edits: lines.length > 0 ? [edit] : [] };
  }
  const source = editableText(tree, BASELINE_FILE);
  const going = new Set(removed.map(({ line }) => line));
  // One edit for each run of neighbours, since a suite that is declared can take thousands of lines with it.
  const edits = [...going]
    .filter((line) => !going.has(line - 1))
    .map((first) => {
      let last = first;
      while (going.has(last + 1)) last++;
      return source.removeLines(first - 1, last - 1);
    });
  if (lines.length > 0) {
    const above = baseline.entries.findLast((entry) => !going.has(entry.line) && keyOf(entry) <= lines[0]!);
    const first = baseline.entries[0];
    edits.push(source.insertLines(above?.line ?? (first ? first.line - 1 : Infinity), lines));
  }
  return { file: BASELINE_FILE, edits };
}
