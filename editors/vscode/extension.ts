// Starts one msdmd language server for each workspace folder that uses msdmd.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { commands, type ExtensionContext, window, workspace, type WorkspaceFolder } from "vscode";
import { type Executable, LanguageClient } from "vscode-languageclient/node";

const INSTALLED = "node_modules/msdmd/dist/cli.cjs";

let clients: LanguageClient[] = [];
let restarting = Promise.resolve();

export function activate({ subscriptions }: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("msdmd", { log: true });
  async function startAll(): Promise<void> {
    await deactivate();
    const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
    clients = folders.filter(usesMsdmd).map(
      (folder) =>
        new LanguageClient("msdmd", "msdmd", serverOf(folder), {
          workspaceFolder: folder,
          outputChannel,
          documentSelector: [
            { scheme: "file", pattern: { baseUri: folder.uri.toString(), pattern: "**/*" } },
          ],
          // VS Code has one list of commands, so each folder's server needs names of its own.
          initializationOptions: { commandSuffix: folder.index === 0 ? "" : `.${folder.index}` },
          middleware: { executeCommand: askingWhy },
        }),
    );
    // The client itself tells the user of a server that does not start.
    await Promise.allSettled(clients.map((client) => client.start()));
  }
  const restart = (): Promise<void> => (restarting = restarting.then(startAll));
  const settings = workspace.createFileSystemWatcher("**/msdmd.json", false, true, true);
  subscriptions.push(
    outputChannel,
    settings,
    settings.onDidCreate(() => clients.length === 0 && restart()),
    commands.registerCommand("msdmd.restart", restart),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("msdmd") && restart()),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  await Promise.allSettled(clients.splice(0).map((client) => client.stop()));
}

function usesMsdmd({ uri }: WorkspaceFolder): boolean {
  return !!(nearest(uri.fsPath, "msdmd.json") ?? nearest(uri.fsPath, INSTALLED));
}

function serverOf({ uri }: WorkspaceFolder): Executable {
  const [args, options] = [["lsp", "--stdio"], { cwd: uri.fsPath }];
  const chosen = workspace.getConfiguration("msdmd", uri).get<string>("command");
  const own = chosen ? undefined : nearest(uri.fsPath, INSTALLED);
  // Checks run on the Node that runs msdmd, which has to be the user's and not the editor's.
  return own
    ? { command: "node", args: [own, ...args], options }
    : { command: chosen || "msdmd", args, options };
}

function nearest(folder: string, path: string): string | undefined {
  if (existsSync(join(folder, path))) return join(folder, path);
  return folder === dirname(folder) ? undefined : nearest(dirname(folder), path);
}

/** The protocol has no way to ask for a line of text. */
async function askingWhy(
  command: string,
  args: unknown[],
  next: (command: string, args: unknown[]) => unknown,
): Promise<unknown> {
  if (!command.startsWith("msdmd.falsify")) return next(command, args);
  const why = await window.showInputBox({ prompt: "How does the unstaged edit break the promise?" });
  return why === undefined ? undefined : next(command, [args[0], why]);
}
