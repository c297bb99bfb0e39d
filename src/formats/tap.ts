// TAP, in the part of version 13 that both prove and tap-parser read.
import { abridged, type Digest, type Item } from "./digest.js";
import { isNotedPass } from "./noted-pass.js";
import { asText, plain } from "./terminal.js";

/** Perl's patterns give up on a quoted string of 32,767 characters. */
const LONGEST_MESSAGE = 16_000;

export function format({ summary, items }: Digest): string {
  const tests = items.filter(({ verdict }) => verdict !== "remark");
  const remarks = items.filter(({ verdict }) => verdict === "remark");
  return asText([
    "TAP version 13",
    // The plan comes first, so that a report that was cut short fails.
    `1..${tests.length}`,
    ...tests.flatMap((item, index) => testPoint(item, index + 1)),
    ...remarks.flatMap(({ label, headline, details }) => [`# ${label}  ${headline}`, ...comments(details)]),
    ...summary.map((line) => `# msdmd: ${line}`),
  ]);
}

function testPoint(item: Item, number: number): string[] {
  const { label, verdict, rule, name, headline, message, details, place, durationMs } = item;
  const description = escaped(durationMs === undefined && place ? `${label} ${headline}` : name);
  if (verdict === "passes")
    return [`ok ${number} - ${description}`, ...comments(isNotedPass(item) ? message : [])];
  if (verdict === "excused") {
    const why = label === "BASELINED" ? "in the baseline" : label === "WAIVED" ? "waived" : headline;
    return [`ok ${number} - ${description} # SKIP ${escaped(why)}`, ...comments(details)];
  }
  return [
    `not ok ${number} - ${description}`,
    "  ---",
    // prove rejects block scalars.
    `  message: ${JSON.stringify(abridged(message, LONGEST_MESSAGE))}`,
    `  outcome: ${label}`,
    `  kind: ${rule}`,
    ...(place ? ["  at:", `    file: ${JSON.stringify(plain(place.file))}`, `    line: ${place.line}`] : []),
    "  ...",
    ...comments(details),
  ];
}

/** A brace at the end of the line would open a buffered subtest. */
function escaped(text: string): string {
  return text.replace(/[\\#]/g, "\\$&").replace(/\{\s*$/, "{…");
}

/** The margin keeps a line from reading as `# Subtest`. */
function comments(lines: string[]): string[] {
  return lines.map((line) => `# | ${line}`.trimEnd());
}
