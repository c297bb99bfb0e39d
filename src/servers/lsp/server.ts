// The language server: connects an editor on stdio to one project.
import { fileURLToPath } from "node:url";
import {
  type Connection,
  createConnection,
  ErrorCodes,
  type InitializeParams,
  Message,
  type MessageWriter,
  type ResponseMessage,
  type ServerCapabilities,
  StreamMessageReader,
  StreamMessageWriter,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { resolve } from "node:path";
import { VERSION } from "../../model/version.js";
import { CONFIG_FILE, findRoot, nearestHolding } from "../../project/root.js";
import { untilClientIsGone } from "../client-gone.js";
import { registerActions } from "./actions.js";
import { EDITOR_COMMANDS, type EditorCommand } from "./commands.js";
import { completions } from "./completion.js";
import { Editor } from "./editor.js";
import { hover } from "./hover.js";
import { definitions, references, symbols } from "./navigation.js";
import { Workspace } from "./workspace.js";

// === CONTRACTS ===
// id: editor_executes_only_on_command
//   given: a project whose modules and tests would write a marker, opened and edited in an editor
//   then: there is no marker until the user gives a command
//   class: safety
// === END CONTRACTS ===

/** Resolves to the exit code: by the protocol, 1 where the editor left without asking for a shutdown. */
export async function serveEditor(root: string | undefined, interrupted: AbortSignal): Promise<number> {
  let editor: Editor | undefined;
  let wasShutDown = false;
  // Given the streams themselves, the library would exit at the end of stdin, before running checks are ended.
  const writer = new StreamMessageWriter(process.stdout);
  const connection = createConnection(new StreamMessageReader(process.stdin), writer, {
    messageStrategy: {
      handleMessage: (message, next) => (wasShutDown ? afterShutdown(message, next, writer) : next(message)),
    },
  });
  const documents = new TextDocuments(TextDocument);
  connection.onInitialize((params) => {
    const suffix: unknown = params.initializationOptions?.commandSuffix;
    const workspace = new Workspace(root === undefined ? folderOf(params) : resolve(root));
    editor = new Editor(connection, workspace, params.capabilities, typeof suffix === "string" ? suffix : "");
    followBuffers(documents, editor);
    registerQuestions(connection, editor);
    registerActions(editor);
    return { serverInfo: { name: "msdmd", version: VERSION }, capabilities: capabilitiesOf(editor) };
  });
  connection.onInitialized(() => editor?.start());
  connection.onShutdown(() => {
    wasShutDown = true;
    return editor?.stop();
  });
  documents.listen(connection);
  connection.listen();
  await untilClientIsGone(interrupted);
  await editor?.stop();
  // The library keeps a timer that watches the editor's process, and offers no way to stop it.
  return process.exit(interrupted.aborted ? (interrupted.reason as number) : wasShutDown ? 0 : 1);
}

/** By the protocol a request is then an error, and every notification but `exit` is dropped. */
async function afterShutdown(
  message: Message,
  next: (message: Message) => unknown,
  writer: MessageWriter,
): Promise<void> {
  if (Message.isRequest(message)) {
    const error = { code: ErrorCodes.InvalidRequest, message: "the server has been shut down" };
    const refusal: ResponseMessage = { jsonrpc: "2.0", id: message.id, error };
    await writer.write(refusal);
  } else if (!Message.isNotification(message) || message.method === "exit") await next(message);
}

function folderOf({ workspaceFolders, rootUri, rootPath }: InitializeParams): string {
  const uri = workspaceFolders?.[0]?.uri ?? rootUri;
  const folder = uri?.startsWith("file:") ? resolve(fileURLToPath(uri)) : rootPath;
  return folder ? (nearestHolding(CONFIG_FILE, folder) ?? folder) : findRoot(undefined);
}

function capabilitiesOf(editor: Editor): ServerCapabilities {
  const commands = (Object.keys(EDITOR_COMMANDS) as EditorCommand[]).map((name) => editor.commandName(name));
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    workspaceSymbolProvider: true,
    completionProvider: { triggerCharacters: [":", ",", " "] },
    renameProvider: editor.client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    codeLensProvider: {},
    codeActionProvider: { codeActionKinds: ["quickfix"] },
    executeCommandProvider: { commands, workDoneProgress: true },
  };
}

function followBuffers(documents: TextDocuments<TextDocument>, editor: Editor): void {
  const { workspace, diagnostics, connection } = editor;
  documents.onDidChangeContent(({ document }) => {
    workspace.setBuffer(document.uri, { text: document.getText(), version: document.version });
    diagnostics.request(workspace.fileOf(document.uri) && document.uri);
  });
  documents.onDidClose(({ document }) => {
    workspace.setBuffer(document.uri, undefined);
    diagnostics.request();
  });
  const changed = (uris: string[]): void =>
    editor.diskChanged(uris.flatMap((uri) => workspace.fileOf(uri) ?? []));
  documents.onDidSave(({ document }) => changed([document.uri]));
  connection.onDidChangeWatchedFiles(({ changes }) => changed(changes.map(({ uri }) => uri)));
}

function registerQuestions(connection: Connection, editor: Editor): void {
  const { workspace } = editor;
  connection.onHover(({ textDocument, position }) =>
    editor.inFile(textDocument, (opened) => hover(workspace, { ...opened, position })),
  );
  connection.onDefinition(({ textDocument, position }) =>
    editor.inFile(textDocument, (opened) => definitions(workspace, { ...opened, position })),
  );
  connection.onReferences(({ textDocument, position, context }) =>
    editor.inFile(textDocument, (opened) =>
      references(workspace, { ...opened, position }, context.includeDeclaration),
    ),
  );
  connection.onCompletion(({ textDocument, position }) =>
    editor.inFile(textDocument, (opened) => completions({ ...opened, position })),
  );
  connection.onWorkspaceSymbol(({ query }) =>
    workspace.session.editedProject().then(
      (project) => symbols(workspace, project, query),
      () => [],
    ),
  );
}
