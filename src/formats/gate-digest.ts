// The gate's verdict as the flat list that every format for CI is written from.
import { posix } from "node:path";
import type { GateItem, GateReport } from "../model/reports/gate.js";
import { type Digest, findingItem, type Item, wholeJob, withUniqueNames } from "./digest.js";
import { plain } from "./terminal.js";
import { gateSummaryLines, itemLines, VERDICT_WORDS } from "./text/gate.js";

const TITLE = "msdmd gate";

/** `prefix` leads from the repository to the project's root, and is empty or ends in a slash. */
export function gateDigest(report: GateReport, prefix: string): Digest {
  const { ok, verdict, approval, failures, listed, notes, interrupted } = report;
  const summary = [...gateSummaryLines(report), ...(ok ? [] : notes.map(plain))];
  const itemsOf = (label: Item["label"], result: Item["verdict"], all: GateItem[]): Item[] =>
    all.map((each) => {
      const file = posix.join(prefix, each.file);
      const item = findingItem(label, result, each);
      return { ...item, details: itemLines(each), place: { file, line: each.line }, group: plain(file) };
    });
  const items = [
    ...itemsOf("APPROVE", approval?.approved ? "excused" : "fails", approval?.items ?? []),
    ...itemsOf("BLOCKED", "fails", failures),
    ...itemsOf("REVIEW", "remark", listed),
    ...(ok ? [wholeJob("PASS", TITLE, `${TITLE} passed`, summary)] : []),
  ];
  return {
    title: TITLE,
    ok,
    outcome: VERDICT_WORDS[verdict],
    complete: !interrupted,
    summary,
    items: withUniqueNames(items),
  };
}
