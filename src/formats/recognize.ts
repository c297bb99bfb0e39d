// Tells a file that msdmd wrote, in any of its formats and releases, from any other text.

const OPENINGS = [
  /^<\?xml[^>]*>\s*<testsuites\s+name="msdmd( audit| run| gate)?"/,
  /^TAP version 13\n1\.\.\d+\n(not ok 1 - msdmd\n|[^]*\n# msdmd: )/,
  /^## [✅❌] msdmd( audit| run)? (passed|failed)\n/u,
  /^(?:## [✅❌] msdmd )?gate (?:passed|failed|needs approval)\b/u,
  // A formatter may have changed the quotes of a collection point.
  /^import \{ defineMsdmdCollection \} from .*\s+export default defineMsdmdCollection\(\{\s*["']?declarations\b/,
];
const ANNOTATION = /^::(error|warning|notice) (file=[^,]*,line=\d+,)?title=(msdmd|[A-Z]+ )/;
const TOTALS = /^\d+ (contracts?, \d+ checks?, \d+ gaps?|passed, \d+ failed, \d+ errors?, \d+ skipped)\b/;

export function isOwnOutput(saved: string): boolean {
  const text = saved.replaceAll("\r\n", "\n");
  const lines = text.trimEnd().split("\n");
  return (
    isOwnPage(text) ||
    OPENINGS.some((opening) => opening.test(text)) ||
    lines.every((line) => ANNOTATION.test(line)) ||
    isTextReport(lines) ||
    isOwnJson(text)
  );
}

export function isOwnPage(text: string): boolean {
  return /^<!doctype html>[^]{0,1000}<meta name="generator" content="msdmd \d/i.test(text);
}

/** A document that quotes a report has a heading or a fence, which no report has at the margin. */
function isTextReport(lines: string[]): boolean {
  return lines.slice(-4).some((line) => TOTALS.test(line)) && !lines.some((line) => /^(#+ |```)/.test(line));
}

function isOwnJson(text: string): boolean {
  try {
    const { schemaVersion, ok, closed, approval, runs, framework, repo, declarations, edges } =
      JSON.parse(text);
    return (
      (schemaVersion === 1 &&
        typeof ok === "boolean" &&
        (typeof closed === "boolean" || approval !== undefined)) ||
      (runs?.length === 1 && runs[0].tool.driver.name === "msdmd") ||
      framework?.name === "msdmd" ||
      (typeof repo === "string" && Array.isArray(declarations) && Array.isArray(edges))
    );
  } catch {
    return false;
  }
}
