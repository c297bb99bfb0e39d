// A small project for the servers' tests, and clients that talk to them.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { checks, contracts } from "./blocks.js";
import { CLI, Project, userEnvironment } from "./project.js";

export const CART = `${contracts("//", { id: "total_is_never_negative", given: "a coupon above the sum", then: "the total is 0" })}
export const total = (sum, coupon) => Math.max(0, sum - coupon);
`;

export function cartTest(body = "assert.equal(total(5, 10), 0);") {
  return `${checks("//", { id: "check_total", proves: "total_is_never_negative", call: "self::stops at zero" })}
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { total } from "../src/cart.js";

test("stops at zero", async () => {
  console.log("noise on stdout");
  ${body}
});
`;
}

/** The body of a test that says which process it is, in a folder that no watcher looks at, and never ends. */
export const HANGS = `fs.mkdirSync(".cache", { recursive: true }); fs.writeFileSync(".cache/pid", String(process.pid)); await new Promise(() => setInterval(() => {}, 1000));`;

export function shop(files: Record<string, string> = {}) {
  const project = new Project({
    "package.json": '{ "type": "module" }\n',
    "msdmd.json": '{ "timeout": 600 }\n',
    ".gitignore": "node_modules\n.cache\n",
    "src/cart.js": CART,
    "tests/cart.test.js": cartTest(),
    ...files,
  });
  project.git("init", "-b", "main");
  project.git("add", ".");
  project.git("commit", "-m", "first");
  return project;
}

/** Waits for a condition. The limit only keeps a broken server from hanging the suite. */
export async function until<Value>(what: string, look: () => Value) {
  for (const limit = Date.now() + 90_000; Date.now() < limit; await sleep(20)) {
    const found = look();
    if (found) return found;
  }
  throw new Error(`still waiting for ${what}`);
}

export function hangingPid(project: Project, except?: number) {
  return until("the check to start", () => {
    try {
      const pid = Number(readFileSync(project.path(".cache/pid"), "utf8"));
      return pid === except ? 0 : pid;
    } catch {
      return 0;
    }
  });
}

export async function agentOf(project: Project) {
  const client = new Client({ name: "test", version: "1" });
  const faults: string[] = [];
  client.onerror = (error) => faults.push(error.message);
  const env = userEnvironment() as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", "--root", project.root], env }),
  );
  // Once it has the list, the client checks each result against its tool's schema.
  const { tools } = await client.listTools();
  async function call(name: string, args = {}, options = {}): Promise<any> {
    const result: any = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 600_000,
      ...options,
    });
    return result.isError ? { refused: result.content[0].text } : result.structuredContent;
  }
  return { client, tools, call, faults };
}

export async function editorOf(project: Project, capabilities = {}) {
  const server = project.start(["lsp", "--stdio"]);
  const connection = createMessageConnection(
    new StreamMessageReader(server.child.stdout),
    new StreamMessageWriter(server.child.stdin),
  );
  const uriOf = (file: string) => pathToFileURL(project.path(file)).href;
  const diagnostics = new Map<string, any[]>();
  connection.onNotification(
    "textDocument/publishDiagnostics",
    (sent: any) => void diagnostics.set(sent.uri, sent.diagnostics),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: uriOf(""), capabilities });
  await connection.sendNotification("initialized", {});
  return {
    ...server,
    connection,
    diagnosticsOf: (file: string) => diagnostics.get(uriOf(file)),
    open: (file: string, text: string) =>
      connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri: uriOf(file), languageId: "", version: 1, text },
      }),
    ask: (method: string, file: string, params = {}): Promise<any> =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(file) }, ...params }),
    command: (command: string, ...args: string[]): Promise<any> =>
      connection.sendRequest("workspace/executeCommand", { command, arguments: args }),
    leave: () => (server.child.stdin.end(), server.finished),
  };
}
