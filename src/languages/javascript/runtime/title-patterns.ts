// Regular expressions that select tests, for the runners that take one. They may select too much, never too little.
import type { CallTarget } from "../../../model/graph.js";
import { regexLiteral } from "../../../model/regex-literal.js";

/** An argument may be 128 KiB long at most. */
const LONGEST_PATTERN = 100_000;

/** Matches the titles of the test's suites and its own, with a space between each and the next. */
export function titlePattern(target: CallTarget): string {
  if (target.type === "function") return regexLiteral(target.name);
  const around =
    target.type === "suite" ? target : { ...target.registration, path: target.registration.suites };
  const suites = around.path.map((title) => (title === null ? ".* " : `${regexLiteral(title)} `));
  const gap = around.floats ? "(?:.* )?" : "";
  return ["", ...suites, target.type === "suite" ? ".*" : ownTitle(target.registration)].join(gap);
}

/** One pattern for all. */
export function anyOf(patterns: string[]): string {
  const pattern = [...new Set(patterns)].join("|");
  return pattern.length > LONGEST_PATTERN ? "[\\s\\S]*" : `(?:${pattern})`;
}

/** The rows of a table fill in their title from its first placeholder on. */
function ownTitle({
  title,
  computed,
  table,
  wrappedAt,
}: (CallTarget & { type: "registration" })["registration"]): string {
  if (computed || wrappedAt) return ".*";
  return table ? `${regexLiteral(title.replace(/[%$][^]*/, ""))}.*` : regexLiteral(title);
}
