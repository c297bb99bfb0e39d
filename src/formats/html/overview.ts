// The top of the page: the project's rung and totals. It needs no script, so that it shows where scripts are blocked.
import { RUNGS } from "../../model/rung.js";
import { CHECK_STATES, type StatusReport } from "../../model/status-report.js";
import { count, plain } from "../terminal.js";
import { html, type Markup } from "./markup.js";
import { minuteOf } from "./page-data.js";

const MEANINGS = {
  "mutation-verified": "checks notice planted breakage",
  "test-backed": "checks pass on the current files",
  "implemented-prototype": "declared, nothing more shown",
  deprecated: "needs no witness",
};

export function overview(report: StatusReport, project: string, madeAt: string): Markup {
  const { rung, blockers, closed, gaps, totals, receipts, unusableReceipts } = report;
  const latest = receipts.at(-1);
  const evidence = latest
    ? `Latest evidence ${minuteOf(latest.finishedAt)}${latest.commit ? ` at ${plain(latest.commit).slice(0, 7)}` : ""}`
    : "No evidence yet: run msdmd run";
  const next = RUNGS[RUNGS.indexOf(rung) + 1];
  return html`<header>
      <div class="title">
        <h1>${project}</h1>
        <span id="rung" class="pill ${rung}">${rung}</span>
      </div>
      <p class="dim">msdmd report of ${minuteOf(madeAt)} · ${evidence}</p>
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
        <li class="mark ${closed ? "passed" : "failed"}">
          ${closed ? "graph closed" : html`<a href="#gaps">${count(gaps.length, "gap")}</a>`}
        </li>
      </ul>
      ${next && notice(`Short of ${next}`, blockers.map(plain))}
      ${notice(
        "Receipts that cannot be used",
        unusableReceipts.map(({ file, message }) => plain(`${file}: ${message}`)),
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
            <b>${totals[rung].toLocaleString("en")}</b> <span>${rung}</span> <small>${MEANINGS[rung]}</small>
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
