// The HTML report: one page that holds its own style, script and data, and is allowed to load nothing.
import { createHash } from "node:crypto";
import script from "#page/main.ts";
import style from "#page/style.css";
import type { StatusReport } from "../../model/status-report.js";
import { indented, plain, unicodeEscape } from "../terminal.js";
import { html, Markup } from "./markup.js";
import { overview } from "./overview.js";
import { type GapFinder, pageData } from "./page-data.js";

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
// === END CONTRACTS ===

export interface Setting {
  project: string;
  /** In ISO 8601. */
  madeAt: string;
  gapsTouching: GapFinder;
}

export function statusPage(report: StatusReport, { project, madeAt, gapsTouching }: Setting): string {
  // Without a "<", nothing in the data can close its element or open a comment.
  const data = JSON.stringify(pageData(report, gapsTouching)).replaceAll("<", unicodeEscape);
  return page(
    `${plain(project)}: ${report.rung}`,
    html`<main>
        ${overview(report, plain(project), madeAt)}
        <noscript><p class="card notice">The list of promises and the graph need JavaScript.</p></noscript>
      </main>
      ${new Markup(`<script type="application/json" id="data">${data}</script><script>${script}</script>`)}`,
  );
}

/** Takes the place of an earlier page, whose verdict nobody should take for today's. */
export function unfinishedPage(error: string): string {
  return page(
    "No verdict",
    html`<main>
      <header><h1>No verdict</h1></header>
      <p>msdmd could not make this report.</p>
      <pre>${indented(error, "").join("\n")}</pre>
    </main>`,
  );
}

function page(title: string, body: Markup): string {
  const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}`;
  const { source } = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="generator" content="msdmd ${MSDMD_VERSION}" />
        <title>${title} · msdmd</title>
        ${new Markup(`<style>${style}</style>`)}
      </head>
      <body>
        ${body}
      </body>
    </html>`;
  return `${source}\n`;
}
