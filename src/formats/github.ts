// GitHub Actions' workflow commands, which show as annotations on the run and beside the changed lines.
import { abridged, type Digest, type Item } from "./digest.js";
import { isNotedPass } from "./noted-pass.js";
import { asText, count, plain } from "./terminal.js";

/** Of each level, per step. */
const MOST_SHOWN = 10;
/** The runner cuts a message off at 4,096 characters. */
const LONGEST_MESSAGE = 4000;

type Level = "error" | "warning" | "notice";

export function format({ title, items }: Digest): string {
  const passive = items.filter(({ verdict }) => verdict === "excused" || verdict === "remark");
  const labelled = (...labels: Item["label"][]): Item[] =>
    passive.filter(({ label }) => labels.includes(label));
  const recorded = labelled("BASELINED").length;
  const baseline = `${count(recorded, "gap")} in the baseline: the graph is not closed`;
  const notices = [
    ...labelled("APPROVE", "REVIEW", "UNPINNED", "REWORDED", "WAIVED", "SKIP"),
    ...items.filter(isNotedPass),
  ];
  const failures = items.filter(({ verdict }) => verdict === "fails");
  return asText([
    ...annotations("error", title, failures, MOST_SHOWN),
    ...annotations("warning", title, labelled("WARN"), MOST_SHOWN),
    ...(recorded > 0 ? [command("notice", { title }, baseline)] : []),
    ...annotations("notice", title, notices, MOST_SHOWN - Math.sign(recorded)),
  ]);
}

function annotations(level: Level, title: string, items: Item[], room: number): string[] {
  const shown = items.length > room ? items.slice(0, room - 1) : items;
  const rest = `and ${items.length - shown.length} more ${level}s; the text, JUnit and JSON reports list them all`;
  return [
    ...shown.map(({ label, name, headline, details, place }) =>
      command(
        level,
        { ...place, title: `${label} ${name}`.slice(0, 200) },
        abridged([headline, ...details], LONGEST_MESSAGE),
      ),
    ),
    ...(shown.length < items.length ? [command(level, { title }, rest)] : []),
  ];
}

function command(level: Level, properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${plain(String(value)).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${pairs.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
