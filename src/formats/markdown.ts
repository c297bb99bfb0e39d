// A summary in Markdown. Users' text stands only in code, where nothing is markup, a mention or a link.
import { groupBy } from "../model/lists/group-by.js";
import type { ChangeSummary } from "./change-summary.js";
import { abridged, type Digest, type Item } from "./digest.js";

/** A comment on a pull request holds 65,536 characters, and a step summary sixteen times that. */
const MOST_BYTES = 60_000;
const LONGEST_DETAILS = 12_000;
const LONGEST_LINE = 1000;
/** With these two, the change's summary takes at most about half of a comment, whatever the script. */
const MOST_CHANGES = 10;
const LONGEST_CHANGE_BYTES = 250;

const HEADINGS: Record<Item["label"], string> = {
  INCOMPLETE: "No verdict",
  APPROVE: "For a reviewer to decide",
  BLOCKED: "Failures, which no approval lets through",
  FAIL: "Failed checks",
  ERROR: "Checks in error",
  SKIP: "Skipped checks",
  REFUSED: "Refused",
  GAP: "Gaps",
  WARN: "Warnings",
  REVIEW: "For the reviewer",
  UNPINNED: "Changes that no test would miss",
  REWORDED: "Reworded promises",
  WAIVED: "Waived changes",
  BASELINED: "Gaps in the baseline",
  PASS: "Passed checks",
};

export function format({ title, ok, outcome, summary, change, items }: Digest): string {
  const parts = [`## ${ok ? "✅" : "❌"} ${title} ${outcome ?? (ok ? "passed" : "failed")}`];
  if (change) parts.push(changeSection(change));
  if (summary.length > 0) parts.push(fenced(summary.map((line) => abridged([line], LONGEST_LINE))));
  let room = MOST_BYTES - Buffer.byteLength(parts.join(""));
  const listed = items.filter(({ verdict, place }) => place || verdict === "fails");
  for (const section of groupBy(listed, ({ label, verdict }) => `${label} ${verdict}`).values()) {
    const { label, verdict } = section[0]!;
    const entries: string[] = [];
    for (const item of section) {
      const text = entry(item);
      if (Buffer.byteLength(text) >= room) break;
      room -= Buffer.byteLength(text) + 1;
      entries.push(text);
    }
    const left = section.length - entries.length;
    if (left > 0) entries.push(`\n${left} not shown; the JUnit and JSON reports list them all.`);
    const heading = `${HEADINGS[label]} (${section.length})`;
    const body = entries.join("\n").trim();
    parts.push(
      verdict === "fails" || ["APPROVE", "REWORDED", "REVIEW", "UNPINNED"].includes(label)
        ? `### ${heading}\n\n${body}`
        : `<details><summary>${heading}</summary>\n\n${body}\n\n</details>`,
    );
  }
  // The blank line lets one summary be appended to another.
  return `${parts.join("\n\n")}\n\n`;
}

function changeSection({ groups, caveat }: ChangeSummary): string {
  const lines = groups.flatMap(({ heading, entries }) => [
    `- **${heading}: ${entries.length}**`,
    ...entries.slice(0, MOST_CHANGES).map(({ id, note }) => `  - ${code(shortened(`${id}: ${note}`))}`),
    ...(entries.length > MOST_CHANGES
      ? [`  - and ${entries.length - MOST_CHANGES} more; the JSON report lists all`]
      : []),
  ]);
  const body = lines.join("\n") || "It adds, rewords and removes no promise, check or falsifier.";
  return ["### What this change did", body, ...(caveat ? [caveat] : [])].join("\n\n");
}

function shortened(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(LONGEST_CHANGE_BYTES));
  return read < text.length ? `${text.slice(0, read)}…` : text;
}

function entry({ label, verdict, headline, details, durationMs, place }: Item): string {
  const mayHoldDiff = label === "APPROVE" || label === "BLOCKED" || label === "UNPINNED";
  if (mayHoldDiff || (verdict === "fails" && (durationMs !== undefined || !place)))
    return `${code(headline)}\n\n${fenced([abridged(details, LONGEST_DETAILS)])}\n`;
  return `- ${[headline, ...details.filter((line) => line.trim()).slice(0, 5)].map(code).join("\\\n  ")}`;
}

function code(line: string): string {
  const text = abridged([line], LONGEST_LINE).replaceAll("\n", " ");
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}

function fenced(lines: string[]): string {
  const text = lines.join("\n");
  const fence = backticksAround(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

function backticksAround(text: string, fewest: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), fewest));
}
