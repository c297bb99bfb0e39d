// The HTML report: one page that holds its own style, script and data, and is allowed to load nothing.
import { createHash } from "node:crypto";
import liveScript from "#page/live.ts";
import script from "#page/main.ts";
import style from "#page/style/main.css";
import type { StatusReport } from "../../model/reports/status.js";
import { VERSION } from "../../model/version.js";
import { unicodeEscape } from "../terminal.js";
import { type GapFinder, pageData } from "./data/page-data.js";
import { html, Markup } from "./markup.js";
import { originLine, type PageOrigin } from "./origin.js";
import { overview } from "./overview.js";
import { visible } from "./text.js";

// === CONTRACTS ===
// id: page_shows_the_status
//   given: contracts on every rung, with failed, stale and unrun checks and surviving mutants
//   then: the page's totals, rungs, failures and mutants are those of msdmd status
//   class: evidence
//
// id: page_is_self_contained
//   given: the page, opened offline, with markup in ids, promises, paths and failures
//   then: it loads nothing, and shows all of that as text
//   class: safety
//
// id: page_is_accessible
//   given: the page in light and dark mode, at desktop and phone width
//   then: axe finds no violation, nothing scrolls sideways, and the keyboard reaches every promise
//   class: usability
//
// id: page_keeps_the_place
//   given: a reader who has filtered, paged, opened a promise and scrolled
//   then: a reload, Back and Forward each bring that place back
//   class: usability
//
// id: served_page_says_when_it_is_not_live
//   given: a served page whose server has stopped
//   then: a notice says so, in view at any scroll position
//   class: evidence
// === END CONTRACTS ===

export interface PageOptions {
  /** For a page that is served: which edition it is. It loads itself again once its server names another. */
  edition?: number | undefined;
}

export function statusPage(
  report: StatusReport,
  gapsTouching: GapFinder,
  origin: PageOrigin,
  options: PageOptions = {},
): string {
  const data = embeddedJson(pageData(report, gapsTouching));
  const body = html`<main>
      ${overview(report, origin)}
      <noscript><p class="card notice">The list of promises and the graph need JavaScript.</p></noscript>
    </main>
    ${new Markup(`<script type="application/json" id="data">${data}</script>`)}`;
  return page(`${origin.project}: ${report.rung}`, body, [script], options);
}

/** Takes the place of an earlier page, whose verdict nobody should take for today's. */
export function unfinishedPage(error: string, origin: PageOrigin, options: PageOptions = {}): string {
  const body = html`<main>
    <header>
      <h1>No verdict</h1>
      ${originLine(origin)}
    </header>
    <p>msdmd could not make the report of ${origin.project}.</p>
    <pre>${error}</pre>
  </main>`;
  return page("No verdict", body, [], options);
}

function page(title: string, body: Markup, ownScripts: string[], { edition }: PageOptions): string {
  const isLive = edition !== undefined;
  const scripts = isLive ? [...ownScripts, liveScript] : ownScripts;
  const policy = [
    "default-src 'none'",
    `script-src ${scripts.map(hashOf).join(" ") || "'none'"}`,
    `style-src ${hashOf(style)}`,
    ...(isLive ? ["connect-src 'self'"] : []),
  ].join("; ");
  const { source } = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="generator" content="msdmd ${VERSION}" />
        <title>${title} · msdmd</title>
        ${new Markup(`<style>${style}</style>`)}
      </head>
      <body>
        ${isLive && html`<p id="live" role="status" data-edition="${edition}"></p>`}
        ${body}${scripts.map((each) => new Markup(`<script>${each}</script>`))}
      </body>
    </html>`;
  return `${source}\n`;
}

/** Without a "<", nothing in it can close its element or open a comment. */
function embeddedJson(value: unknown): string {
  const shown = (_key: string, each: unknown): unknown => (typeof each === "string" ? visible(each) : each);
  return JSON.stringify(value, shown).replaceAll("<", unicodeEscape);
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
