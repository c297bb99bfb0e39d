// Registers what a user can do from the editor: code lenses, quick fixes, rename, and the commands behind them.
import {
  type CodeAction,
  type CodeLens,
  type Command,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver/node";
import { planRename } from "../../commands/rename/rename.js";
import { isDeprecated } from "../../model/declaration.js";
import { UsageError } from "../../model/usage-error.js";
import { messageOf } from "../fault.js";
import { EDITOR_COMMANDS, type EditorCommand, type JobAnswer } from "./commands.js";
import { mentionAt } from "./cursor.js";
import type { Editor } from "./editor.js";
import { workspaceEdit } from "./edits.js";
import { rungLabel } from "./hover.js";
import { rangeOfId, textAt } from "./places.js";
import { contractsToFalsify, declarationFixes, nearestIdFixes } from "./quick-fixes.js";

export function registerActions(editor: Editor): void {
  const { connection, workspace, client } = editor;
  const command = (name: EditorCommand, title: string, id: string): Command => ({
    title,
    command: editor.commandName(name),
    arguments: [id],
  });

  connection.onCodeLens(({ textDocument }) =>
    editor.inFile(textDocument, async ({ project, file }) => {
      const facts = project.sources.find((each) => each.file === file);
      const [source, status] = [textAt(project.tree, file), await workspace.status()];
      const ofContracts = (facts?.contracts ?? []).flatMap((contract): CodeLens[] => {
        const { id } = contract;
        const rung = rungLabel(
          contract,
          status?.contracts.find((each) => each.id === id),
        );
        const commands = [command("run", `${rung} · run checks`, id), command("verify", "verify", id)];
        return isDeprecated(contract)
          ? []
          : commands.map((each) => ({ range: rangeOfId(source, contract), command: each }));
      });
      const ofChecks = (facts?.checks ?? []).map((check): CodeLens => {
        const state = status?.checks.find(({ id }) => id === check.id)?.state ?? "not saved";
        return { range: rangeOfId(source, check), command: command("run", `${state} · run`, check.id) };
      });
      return [...ofContracts, ...ofChecks];
    }),
  );

  connection.onCodeAction(({ textDocument, range, context }) =>
    editor.inFile(textDocument, async ({ project, file }): Promise<CodeAction[]> => {
      const fixes = [
        ...nearestIdFixes(project, file, range),
        ...(await declarationFixes(project, file, range)),
      ];
      return [
        ...fixes.map(({ title, edits, mends }) => ({
          title,
          kind: "quickfix",
          diagnostics: context.diagnostics.filter(
            (each) => each.code === mends.kind && each.range.start.line === mends.line,
          ),
          edit: workspaceEdit(workspace, edits, client),
        })),
        ...contractsToFalsify(project, file, range, workspace.openFiles()).map(({ id }) => {
          const title = `Record the unstaged edit as a falsifier of ${id}`;
          return { title, kind: "quickfix", command: command("falsify", title, id) };
        }),
      ];
    }),
  );

  connection.onPrepareRename(({ textDocument, position }) =>
    editor.inFile(textDocument, (opened) => {
      const mention = mentionAt({ ...opened, position });
      return mention && mention.field !== "call" ? { range: mention.range, placeholder: mention.id } : null;
    }),
  );

  connection.onRenameRequest(({ textDocument, position, newName }) =>
    editor.refusing(async () => {
      // An edit that was planned from an old reading of a file would damage it.
      editor.diskChanged([]);
      const [project, file] = [
        await workspace.session.editedProject(),
        workspace.fileShownBy(textDocument.uri),
      ];
      const mention = file === undefined ? undefined : mentionAt({ project, file, position });
      if (!mention || mention.field === "call") return null;
      return workspaceEdit(workspace, (await planRename(project, mention.id, newName)).edits, client);
    }),
  );

  connection.onExecuteCommand(({ command: given, arguments: [id, why] = [] }, token, ofRequest) =>
    editor.refusing(async () => {
      const name = (Object.keys(EDITOR_COMMANDS) as EditorCommand[]).find(
        (each) => editor.commandName(each) === given,
      );
      if (!name || typeof id !== "string")
        throw new UsageError(`${given} is no command of msdmd's, or lacks its id`);
      const { title, work } = EDITOR_COMMANDS[name];
      const { progress, signal } = await editor.progressFor(token, ofRequest);
      progress.begin(`${title} ${id}`, 0, undefined, true);
      const answer = await editor.jobs
        .add(signal, (stopped) => {
          editor.diskChanged([]);
          return work({
            session: workspace.session,
            id,
            why: typeof why === "string" ? why : undefined,
            signal: stopped,
            report: (percentage, message) => progress.report(Math.min(100, percentage), message),
          });
        })
        .catch((error: unknown): JobAnswer => ({
          ok: false,
          message: signal.aborted ? "cancelled" : messageOf(error),
        }));
      progress.done();
      editor.diskChanged([]);
      const message = answer.message + (workspace.hasUnsavedText() ? " (unsaved text took no part)" : "");
      const type = answer.ok ? MessageType.Info : MessageType.Warning;
      await connection.sendNotification(ShowMessageNotification.type, { type, message });
      return { ok: answer.ok, message };
    }),
  );
}
