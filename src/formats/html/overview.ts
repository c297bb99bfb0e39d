// The top of the page: the project's rung and totals. It needs no script, so that it shows where scripts are blocked.
import { RUNGS } from "../../model/rung.js";
import { CHECK_STATES, type StatusReport } from "../../model/reports/status.js";
import { count } from "../terminal.js";
import { hasStaleVerdict } from "./data/troubles.js";
import { html, type Markup } from "./markup.js";
import { originLine, type PageOrigin } from "./origin.js";
import { timeText } from "./text.js";

const MEANINGS = {
  "mutation-verified": "checks catch its falsifiers",
  "test-backed": "checks pass on the current files",
  "implemented-prototype": "declared, nothing more shown",
  deprecated: "needs no check",
};

export function overview(report: StatusReport, origin: PageOrigin): Markup {
  const { rung, blockers, closed, gaps, totals, receipts, unusableReceipts } = report;
  const latest = receipts.at(-1);
  const evidence = latest
    ? `Latest evidence ${timeText(latest.finishedAt)}${latest.commit ? ` at ${latest.commit.slice(0, 7)}` : ""}`
    : "No evidence yet: run msdmd run";
  const next = RUNGS[RUNGS.indexOf(rung) + 1];
  const staleVerdicts = report.contracts.filter(hasStaleVerdict).length;
  return html`<header>
      <div class="title">
        <h1>${origin.project}</h1>
        <span id="rung" class="pill ${rung}">${rung}</span>
      </div>
      <div class="origin">
        ${originLine(origin)}
        <p class="dim">${evidence}</p>
      </div>
    </header>
    <section class="card overview" aria-label="Totals">
      ${rungTotals(totals.contracts)}
      <ul class="states" id="states">
        ${CHECK_STATES.filter((state) => totals.checks[state] > 0).map(
          (state) =>
            html`<li class="mark ${state}">
              ${count(totals.checks[state], "check")} ${state.replace("-", " ")}
            </li>`,
        )}
        ${staleVerdicts > 0 && html`<li class="mark stale">${count(staleVerdicts, "mutation verdict")} stale</li>`}
        <li class="mark ${closed ? "passed" : "failed"}">
          ${closed ? "graph closed" : html`<a href="#gaps">${count(gaps.length, "gap")}</a>`}
        </li>
      </ul>
      ${next && notice(`Short of ${next}`, blockers)}
      ${notice(
        "Receipts that cannot be used",
        unusableReceipts.map(({ file, message }) => `${file}: ${message}`),
      )}
    </section>`;
}

function rungTotals(totals: StatusReport["totals"]["contracts"]): Markup {
  const rungs = [...RUNGS.toReversed(), ...(totals.deprecated > 0 ? (["deprecated"] as const) : [])];
  const sum = (some: typeof rungs): number => some.reduce((total, rung) => total + totals[rung], 0);
  const percent = (number: number): string => `${(100 * number) / (sum(rungs) || 1)}%`;
  return html`<div class="tiles">
      ${rungs.map(
        (rung) =>
          html`<button type="button" class="tile ${rung}" data-rung="${rung}" aria-pressed="false">
            <b>${totals[rung].toLocaleString("en")}</b> <span>${rung}</span>
            <small>${MEANINGS[rung]}</small>
          </button>`,
      )}
    </div>
    <svg class="bar" aria-hidden="true">
      ${rungs.map(
        (rung, at) =>
          html`<rect
            class="${rung}"
            x="${percent(sum(rungs.slice(0, at)))}"
            width="${percent(totals[rung])}"
            height="100%"
          />`,
      )}
    </svg>`;
}

function notice(heading: string, lines: string[]): Markup | undefined {
  if (lines.length === 0) return undefined;
  return html`<div class="notice">
    <h2>${heading}</h2>
    <ul>
      ${lines.map((line) => html`<li>${line}</li>`)}
    </ul>
  </div>`;
}
