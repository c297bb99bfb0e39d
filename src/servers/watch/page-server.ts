// Serves the HTML report on loopback, with the state by which an open page knows when to load itself again.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { renderPage } from "../../commands/report/render-page.js";
import { type ServerState, STATE_PATH } from "../../formats/html/page/data.js";
import { UsageError } from "../../model/usage-error.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: served_report_refuses_other_hosts
//   given: a request to the served report whose Host header is not loopback with its port
//   then: it is refused, and holds nothing of the project
//   class: safety
// === END CONTRACTS ===

const LOOPBACK = "127.0.0.1";
const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
};

export interface PageServer {
  url: string;
  /** Open pages load themselves again. At the start of a round, that shows which results have gone stale. */
  publish(isRunning: boolean): void;
  close(): void;
}

/** Port 0 takes any that is free. */
export async function servePage(session: Session, requestedPort: number): Promise<PageServer> {
  // Starting from the time, a server that is started again on the same port has a new edition too.
  let state: ServerState = { edition: Date.now(), isRunning: true };
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(requestedPort, LOOPBACK), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new UsageError(`cannot serve on port ${requestedPort} (${code}); choose another with --port`);
  });
  const { port } = server.address() as AddressInfo;

  async function answer(
    { headers, method, url = "" }: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const start = (status: number, type: string): ServerResponse =>
      response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` });
    // Another site can point its own name at loopback, and its pages could then read this one.
    const isLoopback = [`${LOOPBACK}:${port}`, `localhost:${port}`].includes(
      headers.host?.toLowerCase() ?? "",
    );
    const [path] = url.split("?");
    if (!isLoopback) start(403, "text/plain").end(`ask for http://${LOOPBACK}:${port}/\n`);
    else if (method !== "GET" && method !== "HEAD") start(405, "text/plain").end("the report is read-only\n");
    else if (path === "/") {
      const { html } = await renderPage(session, { edition: state.edition });
      start(200, "text/html").end(html);
    } else if (path === STATE_PATH) start(200, "application/json").end(JSON.stringify(state));
    else start(404, "text/plain").end("the report is at /\n");
  }

  return {
    url: `http://${LOOPBACK}:${port}/`,
    publish: (isRunning) => void (state = { edition: state.edition + 1, isRunning }),
    close: () => server.close().closeAllConnections(),
  };
}
