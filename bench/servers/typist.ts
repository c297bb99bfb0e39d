// Types into a generated project through `msdmd lsp`, and waits for the diagnostics that each edit must bring.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  type PublishDiagnosticsParams,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { projectOf } from "../speed/generate.js";
import { CLI } from "../speed/row.js";
import { repositoryOf, scratch } from "../speed/scratch.js";

export interface Typist {
  server: ChildProcessWithoutNullStreams;
  /** Misspells the `proves` in a module's test file, or mends it if it is misspelt. Waits for the gap in both files. */
  edit(module: number, options?: { saves: boolean }): Promise<void>;
  close(module: number): Promise<void>;
  leave(): Promise<void>;
}

/** Half the files are modules with one contract, in TypeScript and Python by turns, and half are their tests. */
export function editedProject(files: number): string {
  return repositoryOf(
    "edited",
    projectOf({ languages: ["typescript", "python"], modules: files / 2, contracts: 1 }),
  );
}

export async function typistIn(root: string, nodeFlags: string[] = []): Promise<Typist> {
  const env = { ...process.env, XDG_CACHE_HOME: join(scratch, "cache") };
  const server = spawn(process.execPath, [...nodeFlags, CLI, "lsp", "--stdio"], {
    cwd: root,
    env,
  });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const published = new EventEmitter();
  connection.onNotification(
    "textDocument/publishDiagnostics",
    ({ uri, diagnostics }: PublishDiagnosticsParams) => {
      published.emit(`${uri} ${diagnostics.map(({ code }) => code).join()}`);
    },
  );
  connection.listen();
  const uriOf = (file: string): string => pathToFileURL(join(root, file)).href;
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: uriOf(""),
    capabilities: {},
  });
  await connection.sendNotification("initialized", {});
  const tell = (what: string, params: object): Promise<void> =>
    connection.sendNotification(`textDocument/${what}`, params);
  const buffers = new Map<number, string>();
  let version = 0;

  return {
    server,
    async edit(module, options) {
      const [source, test] = filesOf(module);
      const uri = uriOf(test);
      const before = buffers.get(module) ?? readFileSync(join(root, test), "utf8");
      if (!buffers.has(module))
        await tell("didOpen", { textDocument: { uri, languageId: "", version: version++, text: before } });
      const mends = /proves: \w+_sumz/.test(before);
      // The blank lines make each text one that the server has not seen.
      const text = `${before.replace(/(?<=proves: \w+_sum)\w/, mends ? "s" : "z")}\n`;
      buffers.set(module, text);
      const expected = [
        `${uri} ${mends ? "" : "unknown-contract"}`,
        `${uriOf(source)} ${mends ? "" : "unproven-contract"}`,
      ];
      const arrived = Promise.all(
        expected.map((each) => once(published, each, { signal: AbortSignal.timeout(300_000) })),
      );
      if (options?.saves) writeFileSync(join(root, test), text);
      await tell("didChange", { textDocument: { uri, version: version++ }, contentChanges: [{ text }] });
      if (options?.saves) await tell("didSave", { textDocument: { uri } });
      await arrived;
    },
    async close(module) {
      buffers.delete(module);
      await tell("didClose", { textDocument: { uri: uriOf(filesOf(module)[1]) } });
    },
    async leave() {
      server.stdin.end();
      await once(server, "exit");
    },
  };
}

function filesOf(module: number): [source: string, test: string] {
  const area = `area${Math.floor(module / 50)}`;
  return module % 2 === 0
    ? [`src/${area}/module${module}.ts`, `tests/${area}/module${module}.test.ts`]
    : [`shop/${area}/module${module}.py`, `tests/${area}/test_module${module}.py`];
}
