// When and from what a page was made, so that nobody takes an old page for today's.
import { count } from "../terminal.js";
import { html, type Markup } from "./markup.js";
import { timeText } from "./text.js";

export interface PageOrigin {
  /** The name of the root folder. */
  project: string;
  /** In ISO 8601. */
  madeAt: string;
  /** Absent outside git, and before the first commit. */
  commit?: string | undefined;
  /** How many files of the project differ from that commit. Absent where git cannot say. */
  uncommitted?: number | undefined;
}

export function originLine({ madeAt, commit, uncommitted }: PageOrigin): Markup {
  const source = commit ? html`commit <code>${commit.slice(0, 7)}</code>` : "files that are in no commit";
  const changes =
    uncommitted === undefined
      ? commit && "perhaps with local edits: git could not say"
      : uncommitted > 0 && `with uncommitted changes in ${count(uncommitted, "file")}`;
  return html`<p id="origin">
    Made <time datetime="${madeAt}">${timeText(madeAt)}</time> from ${source}
    ${changes && html`<span class="mark stale">${changes}</span>`}
  </p>`;
}
