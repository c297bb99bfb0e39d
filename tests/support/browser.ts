// A real browser, offline, for the tests of what one shows: the Firefox that $FIREFOX names, else Chromium.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { missingToolchain, modules } from "./toolchains.js";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** `faults` collects errors, what the page's policy blocked, dialogs, and any request but for the page itself. */
export async function withPage(
  file: string | undefined,
  use: (page: Page, faults: string[]) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  const browser = await launch(options);
  try {
    const context = await browser.newContext({
      offline: true,
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const address = file ? pathToFileURL(file).href : "about:blank";
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    await page.goto(address);
    await use(page, faults);
  } finally {
    await browser.close();
  }
}

/** Under all of axe's default rules, and WCAG 2.2's for the size of targets. */
export async function violations(page: Page) {
  await page.evaluate(axe.source);
  const found = (await page.evaluate(
    'axe.run({ preload: false, resultTypes: ["violations"], rules: { "target-size": { enabled: true } } })',
  )) as axe.AxeResults;
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0]!.html} ${nodes[0]!.failureSummary}`);
}

function launch({ colorScheme }: BrowserContextOptions): Promise<Browser> {
  const executablePath = process.env.FIREFOX;
  if (!executablePath) return chromium.launch({ executablePath: executable(), args: FLAGS });
  // Later versions of Playwright open each context with emulation.setMediaFeaturesOverride, which Firefox 157 lacks.
  const { firefox } = createRequire(import.meta.url)(
    join(modules("playwright-core@1.60.0"), "playwright-core"),
  );
  const firefoxUserPrefs = {
    // With no name resolution, the browser's own services reach nothing.
    "network.dns.disabled": true,
    // Playwright's goBack waits for a load, which a page from the back-forward cache never reports.
    "browser.sessionhistory.max_total_viewers": 0,
    "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
  };
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
}

function executable() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM || onPath.find((path) => existsSync(path));
  return found ?? missingToolchain("Chromium: install it or Chrome, or name one in CHROMIUM");
}
