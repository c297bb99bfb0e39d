// Compares today's baseline with an earlier commit's.
import { type Differences, noDifferences } from "../../audit/against/differences.js";
import { baselineGrowth } from "../../audit/against/growth.js";
import { emptyBaseline } from "../../audit/baseline/format.js";
import { reviseBaseline } from "../../audit/baseline/revise.js";
import { finding } from "../../audit/finding.js";
import { type Baseline, BASELINE_FILE } from "../../model/baseline.js";
import type { SourceFacts } from "../../model/source.js";
import type { Project } from "../reading/project.js";
import { scanFiles } from "../reading/scan.js";
import { readBaseline } from "../stored-baseline.js";

/** Under `"undeclared": "none"` no baseline is needed, so having none is the same as having an empty one. */
export async function baselineDifferences(
  before: Project,
  earlier: Baseline | undefined,
  now: Project,
  formerIds: Map<string, string>,
): Promise<Differences> {
  const found = noDifferences();
  const baseline = readBaseline(now.tree, "refuse");
  if (!baseline) {
    const place = { id: BASELINE_FILE, file: BASELINE_FILE, line: 1 };
    // The next commit could otherwise bring any number of gaps in a first baseline.
    if (earlier && now.config.undeclared !== "none")
      found.refused.push(
        finding("baseline-removed", place, "is gone", "keep it, even empty, so that it cannot grow"),
      );
    return found;
  }
  const accepted =
    earlier ?? reviseBaseline(before.graph.gaps, emptyBaseline(), { prune: false, reason: "" }).baseline;
  const growth = baselineGrowth(
    { baseline: accepted, sources: await withUnreadTests(before, now) },
    { baseline, sources: now.sources },
    formerIds,
  );
  return { ...found, [earlier || before.config.undeclared === "none" ? "refused" : "listed"]: growth };
}

/** A file that the earlier audit did not search for tests, as when it was excluded, had them all the same. */
async function withUnreadTests(before: Project, now: Project): Promise<SourceFacts[]> {
  const searched = new Set(before.sources.flatMap(({ file, outline }) => (outline ? file : [])));
  const existed = new Set(before.tree.paths);
  const unread = now.sources.filter(
    ({ file, outline }) => outline && existed.has(file) && !searched.has(file),
  );
  return [
    ...before.sources.filter(({ outline }) => outline),
    ...(await scanFiles(
      before.tree,
      unread.map(({ file }) => ({ file, role: "test" })),
    )),
  ];
}
