// Hands edits of the project's files to the editor, in the form that it has said it can apply.
import type { ClientCapabilities, WorkspaceEdit } from "vscode-languageserver/node";
import { UsageError } from "../../model/usage-error.js";
import type { FileEdit } from "../../session/editing/text-edit.js";
import type { Workspace } from "./workspace.js";

export function workspaceEdit(
  workspace: Workspace,
  all: FileEdit[],
  client: ClientCapabilities,
): WorkspaceEdit {
  const { documentChanges, resourceOperations } = client.workspace?.workspaceEdit ?? {};
  const moves = all.filter(({ movesTo }) => movesTo !== undefined);
  if (moves[0] && !resourceOperations?.includes("rename"))
    throw new UsageError(`this editor cannot move ${moves[0].file}; use \`msdmd rename OLD NEW\``);
  const texts = all
    .filter(({ edits }) => edits.length > 0)
    .map(({ file, edits }) => {
      const lineEnd = workspace.lineEndOf(file);
      const own = edits.map(({ range, newText }) => ({ range, newText: newText.replaceAll("\n", lineEnd) }));
      return { textDocument: { uri: workspace.uriOf(file), version: workspace.versionOf(file) }, edits: own };
    });
  if (!documentChanges && moves.length === 0)
    return { changes: Object.fromEntries(texts.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  const renames = moves.map(({ file, movesTo }) => ({
    kind: "rename" as const,
    oldUri: workspace.uriOf(file),
    newUri: workspace.uriOf(movesTo!),
  }));
  return { documentChanges: [...texts, ...renames] };
}
