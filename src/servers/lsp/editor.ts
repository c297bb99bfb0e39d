// One connected editor: what it can do, and what has to be told to it when the project changes.
import {
  type CancellationToken,
  type ClientCapabilities,
  CodeLensRefreshRequest,
  type Connection,
  LSPErrorCodes,
  ResponseError,
  type TextDocumentIdentifier,
  WorkDoneProgressReporter,
} from "vscode-languageserver/node";
import { UsageError } from "../../model/usage-error.js";
import { type FileWatcher, watchFiles } from "../file-watcher.js";
import { JobQueue } from "../job-queue.js";
import type { EditorCommand } from "./commands.js";
import type { Cursor } from "./cursor.js";
import { DiagnosticsPublisher } from "./diagnostics.js";
import type { Workspace } from "./workspace.js";

/** A switch of branch changes many files, which are then read once. */
const SETTLE_MS = 30;

export class Editor {
  readonly jobs = new JobQueue();
  readonly diagnostics: DiagnosticsPublisher;
  readonly #changed = new Set<string>();
  #settling: NodeJS.Timeout | undefined;
  #watcher: FileWatcher | undefined;

  /** `commandSuffix` tells apart the servers of an editor that has one list of commands for all its folders. */
  constructor(
    readonly connection: Connection,
    readonly workspace: Workspace,
    readonly client: ClientCapabilities,
    readonly commandSuffix: string,
  ) {
    this.diagnostics = new DiagnosticsPublisher(connection, workspace);
  }

  start(): void {
    const settle = (): void => {
      this.#settling ??= setTimeout(() => {
        const files = [...this.#changed];
        this.#changed.clear();
        this.#settling = undefined;
        this.diskChanged(files);
      }, SETTLE_MS);
    };
    this.#watcher = watchFiles(this.workspace.session.root, {
      onChange: (file) => (this.#changed.add(file), settle()),
      onReceipt: settle,
      onFault: (message) => this.connection.console.warn(message),
    });
    this.connection.console.info(`msdmd serves the project in ${this.workspace.session.root}`);
    this.diagnostics.request();
    // A file may have changed between the first reading and the start of the watch.
    void this.#watcher.ready.then(() => this.diskChanged(this.workspace.openFiles()));
  }

  diskChanged(files: string[]): void {
    this.workspace.diskChanged(files);
    this.diagnostics.request();
    if (this.client.workspace?.codeLens?.refreshSupport)
      this.connection.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
  }

  commandName(name: EditorCommand): string {
    return `msdmd.${name}${this.commandSuffix}`;
  }

  /** Null outside the project, and while it cannot be read, since a diagnostic then says why. */
  async inFile<Answer>(
    { uri }: TextDocumentIdentifier,
    answer: (opened: Omit<Cursor, "position">) => Answer | Promise<Answer>,
  ): Promise<Answer | null> {
    const file = this.workspace.fileShownBy(uri);
    try {
      return file === undefined
        ? null
        : await answer({ project: await this.workspace.session.editedProject(), file });
    } catch (error) {
      if (error instanceof UsageError) return null;
      throw error;
    }
  }

  /** For a request that the user made, who should learn why it cannot be met. */
  refusing<Answer>(answer: () => Promise<Answer>): Promise<Answer> {
    return answer().catch((error: unknown) => {
      throw error instanceof UsageError
        ? new ResponseError(LSPErrorCodes.RequestFailed, error.message)
        : error;
    });
  }

  /** The user may cancel the request, or the progress that is shown for it. */
  async progressFor(
    request: CancellationToken,
    ofRequest: WorkDoneProgressReporter,
  ): Promise<{ progress: WorkDoneProgressReporter; signal: AbortSignal }> {
    const controller = new AbortController();
    const own = WorkDoneProgressReporter.isNullInstance(ofRequest)
      ? await this.connection.window.createWorkDoneProgress()
      : undefined;
    for (const token of [request, own?.token]) token?.onCancellationRequested(() => controller.abort());
    return { progress: own ?? ofRequest, signal: controller.signal };
  }

  async stop(): Promise<void> {
    this.diagnostics.stop();
    await this.#watcher?.close();
    clearTimeout(this.#settling);
    await this.jobs.stop();
    await this.workspace.session.close();
  }
}
