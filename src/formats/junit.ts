// JUnit XML. Every gap is a test case of its own, since GitLab ignores a suite's counts.
import { groupBy } from "../model/lists/group-by.js";
import { abridged, type Digest, type Item } from "./digest.js";
import { isNotedPass } from "./noted-pass.js";
import { asText, plain } from "./terminal.js";

/** GitLab refuses a file of 30 MB. */
const MOST_BYTES = 25_000_000;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export function format(digest: Digest): string {
  for (let longestBody = 1_000_000; ; longestBody /= 4) {
    const xml = document(digest, longestBody);
    if (Buffer.byteLength(xml) <= MOST_BYTES || longestBody < 250) return xml;
  }
}

function document({ title, summary, items }: Digest, longestBody: number): string {
  const { tests = [], remarks = [] } = Object.fromEntries(
    groupBy(items, ({ verdict }) => (verdict === "remark" ? "remarks" : "tests")),
  );
  const counted = (tag: string): number => tests.filter((item) => elementOf(item) === tag).length;
  const totals = {
    name: title,
    tests: tests.length,
    failures: counted("failure"),
    errors: counted("error"),
    skipped: counted("skipped"),
    time: seconds(tests.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0)),
  };
  // Not <system-out>, where Jenkins and GitLab take `[[ATTACHMENT|path]]` for an order.
  const properties = [
    ...(summary.length > 0 ? [{ name: "summary", value: summary.join("; ") }] : []),
    ...remarks.map(({ label, headline, details }) => ({
      name: label,
      value: [headline, ...details].join("; "),
    })),
  ].map((property) => `      <property${attributes(property)}/>`);
  return asText([
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes(totals)}>`,
    ...(properties.length > 0 ? ["    <properties>", ...properties, "    </properties>"] : []),
    ...tests.map((item) => testCase(item, longestBody)),
    "  </testsuite>",
    "</testsuites>",
  ]);
}

function testCase(item: Item, longestBody: number): string {
  const { label, rule, name, group, place, headline, message, details, durationMs = 0 } = item;
  const where = place && { file: place.file, line: place.line };
  const opening = `    <testcase${attributes({ classname: group, name, ...where, time: seconds(durationMs) })}`;
  const tag = elementOf(item);
  if (isNotedPass(item)) {
    const note = attributes({
      name: "note",
      value: abridged([message.join(" ")], Math.min(longestBody, 1000)),
    });
    return `${opening}>\n      <properties><property${note}/></properties>\n    </testcase>`;
  }
  if (!tag) return `${opening}/>`;
  const about = {
    message: abridged([message.find(Boolean) ?? headline], Math.min(longestBody, 1000)),
    ...(tag !== "skipped" && { type: rule }),
  };
  // GitLab shows only the body, so it repeats the message.
  const body = escaped(abridged([`${label}  ${headline}`, ...details], longestBody));
  return `${opening}>\n      <${tag}${attributes(about)}>${body}</${tag}>\n    </testcase>`;
}

function elementOf({ verdict, label }: Item): "failure" | "error" | "skipped" | undefined {
  if (verdict !== "fails") return verdict === "excused" ? "skipped" : undefined;
  return label === "ERROR" || label === "INCOMPLETE" ? "error" : "failure";
}

function attributes(values: Record<string, string | number>): string {
  const pairs = Object.entries(values).map(([name, value]) => ` ${name}="${escaped(plain(String(value)))}"`);
  return pairs.join("");
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}
