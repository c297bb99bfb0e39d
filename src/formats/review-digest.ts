// A review's flags as the flat list that Markdown and annotations are written from, and as items of the gate.
import { posix } from "node:path";
import type { GateItem } from "../model/reports/gate.js";
import { CHANGE_STATUSES, type ReviewedChange, type ReviewReport } from "../model/reports/review.js";
import { type Digest, findingItem, withUniqueNames } from "./digest.js";
import { count, indented, plain } from "./terminal.js";

const WITHOUT_CHANGES = {
  fail: "at least one fails without its changes",
  pass: "all pass without its changes",
  crash: "without its changes they crash, and no assertion fails",
  "not-judged": "they were not tried without its changes",
};

/** `prefix` leads from the repository to the project's root, and is empty or ends in a slash. */
export function reviewDigest(report: ReviewReport, prefix: string): Digest {
  const items = report.flags.map((flag) => {
    const [found, file] = [flagAsFinding(flag), posix.join(prefix, flag.file)];
    const details = [...indented(flag.diff, ""), plain(found.remedy)];
    return {
      ...findingItem("UNPINNED", "remark", found),
      details,
      place: { file, line: flag.line },
      group: plain(file),
    };
  });
  return {
    title: "msdmd review",
    ok: true,
    outcome: `has ${count(items.length, "flag")}`,
    complete: !report.interrupted,
    summary: reviewSummaryLines(report),
    items: withUniqueNames(items),
  };
}

export function flagAsFinding({ file, line, diff, reason }: ReviewedChange): GateItem {
  return {
    kind: "unpinned-change",
    id: `${file}:${line}`,
    file,
    line,
    message: `every test passes when the change at ${file}:${line} is undone`,
    remedy: `if it changes behaviour, add a test that fails without it${reason ? `; ${reason}` : ""}`,
    promises: [],
    edits: [{ file, line, diff }],
  };
}

export function reviewSummaryLines({ base, changes, newTests, interrupted, notes }: ReviewReport): string[] {
  const counts = CHANGE_STATUSES.flatMap((status) => {
    const { length } = changes.filter((each) => each.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });
  return [
    ...notes.map(plain),
    newTests.count === 0
      ? "the branch adds and edits no test"
      : `the branch adds or edits ${count(newTests.count, "test")}: ${WITHOUT_CHANGES[newTests.without]}`,
    plain(
      `${count(changes.length, "change")} to source since ${base.ref}${interrupted ? ", interrupted" : ""}${counts.length > 0 ? `: ${counts.join(", ")}` : ""}`,
    ),
  ];
}
