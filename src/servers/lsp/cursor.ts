// Says which id, or which call, stands under the cursor.
import type { Position, Range } from "vscode-languageserver/node";
import { BASELINE_FILE } from "../../model/baseline.js";
import { type Declaration, provenBy, requirementsOf } from "../../model/declaration.js";
import { contractOfFile } from "../../mutation/falsifiers/names.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { EditableText } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import { entriesIn, lineAt, rangeOfValue, textAt } from "./places.js";

export interface Mention {
  /** For a call, the id of its check. */
  id: string;
  field: string;
  range: Range;
}

/** One request of the editor's, about a place in one file. */
export interface Cursor {
  project: Project;
  file: string;
  position: Position;
}

export function mentionAt({ project, file, position }: Cursor): Mention | undefined {
  const source = textAt(project.tree, file);
  const isOwnFile = file === BASELINE_FILE || file === CONFIG_FILE || contractOfFile(file) !== undefined;
  const mentions = isOwnFile
    ? idsInLine(project, source, position.line)
    : entriesIn(project, file)
        .filter(({ line }) => line <= position.line + 1)
        .sort((a, b) => a.line - b.line)
        .slice(-1)
        .flatMap((entry) => mentionsIn(source, entry, project.graph.contracts.includes(entry)));
  return mentions.find(
    ({ range }) => isAtOrBefore(range.start, position) && isAtOrBefore(position, range.end),
  );
}

/** A check's `requires` names capabilities of the host, never an id. */
function mentionsIn(source: EditableText, entry: Declaration, isContract: boolean): Mention[] {
  const named: [field: string, id: string][] = isContract
    ? requirementsOf(entry).map((id) => ["requires", id])
    : [...provenBy(entry).map((id): [string, string] => ["proves", id]), ["call", entry.id]];
  return [["id", entry.id] as const, ...named].flatMap(([field, id]) => {
    const range = rangeOfValue(source, entry, field, field === "call" ? undefined : id);
    return range ? { id, field, range } : [];
  });
}

export function idsInLine({ graph }: Project, source: EditableText, line: number): Mention[] {
  const isId = (word: string): boolean =>
    graph.contracts.some(({ id }) => id === word) || graph.checks.some(({ id }) => id === word);
  return [...lineAt(source, line + 1).matchAll(/[^\s,"'[\]{}]+/g)]
    .filter(([word]) => isId(word))
    .map(({ 0: id, index }) => ({
      id,
      field: "text",
      range: { start: { line, character: index }, end: { line, character: index + id.length } },
    }));
}

export function isAtOrBefore(a: Position, b: Position): boolean {
  return (a.line - b.line || a.character - b.character) <= 0;
}
