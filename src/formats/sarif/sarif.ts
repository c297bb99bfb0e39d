// SARIF 2.1.0, within what GitHub's code scanning accepts.
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { VERSION } from "../../model/version.js";
import { abridged, type Digest, type Item } from "../digest.js";
import { jsonText } from "../json.js";
import { isNotedPass } from "../noted-pass.js";
import { ruleOf } from "./rules.js";

const MOST_RESULTS = 25_000;
const MOST_GZIPPED_BYTES = 9_000_000;
const LONGEST_MESSAGE = 30_000;

export function format(digest: Digest): string {
  const items = digest.items.filter((item) => item.verdict !== "passes" || isNotedPass(item));
  for (let room = Math.min(items.length, MOST_RESULTS); ; room = Math.ceil(room / 2)) {
    const text = jsonText(log(digest, within(room, items)));
    if (Buffer.byteLength(text) <= MOST_GZIPPED_BYTES || gzipSync(text).length <= MOST_GZIPPED_BYTES)
      return text;
  }
}

/** The worst, and one more that counts the rest and is as bad as the worst of those. */
function within(room: number, items: Item[]): Item[] {
  if (items.length <= room) return items;
  const headline = `and ${items.length - room + 1} more; the JUnit and JSON reports list them all`;
  const rest = { rule: "more-results", name: "more", group: "", headline, details: [], place: undefined };
  return [...items.slice(0, room - 1), { ...items[room - 1]!, ...rest }];
}

function log({ ok, complete, summary }: Digest, items: Item[]): object {
  const rules = [...new Set(items.map(({ rule }) => rule))];
  const notifications = items.filter(({ label }) => label === "INCOMPLETE");
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "msdmd", semanticVersion: VERSION, rules: rules.map(ruleOf) } },
        invocations: [
          {
            executionSuccessful: complete,
            toolExecutionNotifications: notifications.map((item) => ({
              level: "error",
              message: messageOf(item),
            })),
          },
        ],
        results: items.map((item) => result(item, rules.indexOf(item.rule))),
        properties: { ok, summary },
      },
    ],
  };
}

function result(item: Item, ruleIndex: number): object {
  const { label, verdict, rule, group, name } = item;
  // GitHub shows no result without a location.
  const { file, line } = item.place ?? { file: "msdmd.json", line: 1 };
  const startLine = Math.max(1, line);
  const uri = file
    .split("/")
    .map((part) => encodeURIComponent(part.replace(/\p{Cs}/gu, "\uFFFD")))
    .join("/");
  // By name and not by line, so that an alert keeps its history when its block moves.
  const fingerprint = createHash("sha256").update(`${group}\n${name}`).digest("hex").slice(0, 16);
  return {
    ruleId: rule,
    ruleIndex,
    level: verdict === "fails" ? "error" : label === "WARN" ? "warning" : "note",
    message: messageOf(item),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
          region: { startLine, startColumn: 1, endLine: startLine, endColumn: 2 },
        },
      },
    ],
    partialFingerprints: { primaryLocationLineHash: `${fingerprint}:1` },
    ...(label === "BASELINED" && { baselineState: "unchanged" }),
  };
}

/** In SARIF's plain text, `{0}` is a placeholder, `{{` is one brace, and `[a](b)` is a link. */
function messageOf({ label, headline, details }: Item): { text: string } {
  const text = abridged([`${label}  ${headline}`, ...details], LONGEST_MESSAGE).replace(
    /\{\d+\}|\{{2,}|\}{2,}/g,
    (braces) => braces.replace(/[{}]/g, "$&$&"),
  );
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}
