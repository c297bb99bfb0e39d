// Serves the HTML report on loopback, and tells each open page when to load itself again.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { renderPage } from "../../commands/report/render-page.js";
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
  reloadPages(): void;
  close(): void;
}

/** Port 0 takes any that is free. */
export async function servePage(session: Session, requestedPort: number): Promise<PageServer> {
  const pages = new Set<ServerResponse>();
  let edition = Date.now();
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
      response.writeHead(status, { ...HEADERS, "content-type": `text/${type}; charset=utf-8` });
    // Another site can point its own name at loopback, and its pages could then read this one.
    const isLoopback = [`${LOOPBACK}:${port}`, `localhost:${port}`].includes(
      headers.host?.toLowerCase() ?? "",
    );
    const [path, query] = url.split("?");
    if (!isLoopback) start(403, "plain").end(`ask for http://${LOOPBACK}:${port}/\n`);
    else if (method !== "GET" && method !== "HEAD") start(405, "plain").end("the report is read-only\n");
    else if (path === "/") {
      const { html } = await renderPage(session, { reloadOn: `/events?${edition}` });
      start(200, "html").end(html);
    } else if (path === "/events") {
      // A page that connects late may have missed its message.
      start(200, "event-stream").write(query && query !== String(edition) ? "data: reload\n\n" : ":\n\n");
      pages.add(response.on("close", () => pages.delete(response)));
    } else start(404, "plain").end("the report is at /\n");
  }

  return {
    url: `http://${LOOPBACK}:${port}/`,
    reloadPages() {
      edition++;
      for (const page of pages) page.write("data: reload\n\n");
    },
    close: () => server.close().closeAllConnections(),
  };
}
