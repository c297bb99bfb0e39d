// === CHECKS ===
// id: check_page_falsifier
//   proves: trial_uses_its_own_web_server
//   call: self::a falsifier in a page that Playwright serves is caught, and never tried on a server that runs already
//   timeout: 300
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import t from "tap";
import { missingToolchain } from "../../support/toolchains.js";
import { named, projectWith } from "./projects.js";

t.test(
  "a falsifier in a page that Playwright serves is caught, and never tried on a server that runs already",
  async (t) => {
    const browser = process.env.CHROMIUM ?? missingToolchain("Chromium: install it, or name one in CHROMIUM");
    const spare = createServer().listen(0, "127.0.0.1");
    await once(spare, "listening");
    const { port } = spare.address() as { port: number };
    spare.close();
    const url = `http://127.0.0.1:${port}`;
    const project = projectWith(
      {
        "page.html": '<p id="total"></p><script>total.textContent = 2 + 3;</script>',
        "serve.js": `import fs from "node:fs"; import http from "node:http";
          http.createServer((_, reply) => reply.setHeader("content-type", "text/html").end(fs.readFileSync("page.html")))
            .listen(${port}, "127.0.0.1", () => console.log("up"));`,
        "playwright.config.js": `export default {
          webServer: { command: "node serve.js", url: "${url}", reuseExistingServer: true },
          use: { launchOptions: { executablePath: ${JSON.stringify(browser)} } } };`,
        "page.spec.js": `${named("adds")}import { expect, test } from "@playwright/test";
          test("adds", async ({ page }) => { await page.goto("${url}"); expect(await page.textContent("p")).toBe("5"); });`,
      },
      "playwright test",
    );
    const falsify = () =>
      project.msdmd([
        "falsify",
        "promise",
        "--file=page.html",
        "--find=2 + 3",
        "--replace=2 - 3",
        "--why=it subtracts",
      ]);
    const server = spawn(process.execPath, ["serve.js"], { cwd: project.root });
    await once(server.stdout, "data");
    const beside = falsify();
    server.kill();
    await once(server, "exit");
    t.match({ ...beside, said: beside.stdout + beside.stderr }, { status: /[12]/, said: "stop that server" });
    t.has(falsify(), { status: 0 });
  },
);
