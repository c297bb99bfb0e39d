// Finds tests that an earlier commit's audit would have held to account, that still exist, and that today's does not.
import { accountedTests, hidingViolations, testsMissing } from "../../audit/against/hidden.js";
import { type KnownTest, testsIn } from "../../audit/baseline/earlier-tests.js";
import { finding } from "../../audit/finding.js";
import type { Finding } from "../../model/graph.js";
import { markerOf } from "../../languages/index.js";
import { CONFIG_FILE } from "../../project/root.js";
import { isForeignFolder } from "../../project/skipped.js";
import type { Tree } from "../../project/tree.js";
import type { Project } from "../reading/project.js";
import { scanFiles } from "../reading/scan.js";
import { readSources } from "../reading/sources.js";

const SELECTING = ["include", "exclude", "tests", "harness", "undeclared"] as const;

export async function hiddenChecks(before: Project, now: Project): Promise<Finding<string>[]> {
  const accounted = accountedTests(now.sources, now.config);
  const changed = SELECTING.filter(
    (key) => JSON.stringify(before.config[key]) !== JSON.stringify(now.config[key]),
  );
  // Today's files under the earlier configuration: a test that arrives already excluded counts too.
  const unconfigured =
    changed.length === 0
      ? accounted
      : accountedTests(await readSources(now.tree, before.config), before.config);
  const hidden = testsMissing(unconfigured, accounted);
  const [heldNone, holdsNone] = [before, now].map(({ config }) => config.undeclared === "none");
  // Where no test had to be declared, one that loses its entry is a lost check, which is listed as such.
  const lost = heldNone ? [] : testsMissing(accountedTests(before.sources, before.config), unconfigured);
  const place = { id: "undeclared", file: CONFIG_FILE, line: 1 };
  const hidesLaterTests = finding(
    "check-hidden",
    place,
    'is "none", which hides every test that is added from here on',
    "undo that change",
  );
  return [
    ...(holdsNone && !heldNone && hidden.length === 0 ? [hidesLaterTests] : []),
    ...hidingViolations(
      hidden,
      `which the change to ${changed.map((key) => `"${key}"`).join(" and ")} in msdmd.json hides`,
      "undo that change",
    ),
    ...hidingViolations(
      lost.length === 0 ? [] : await whereTheyWent(lost, before, now, unconfigured),
      "which the audit saw before and passes over today",
      "see that the file is tracked, named as a test and outside skipped folders, and keeps its CHECKS",
    ),
  ];
}

/** A test that is nowhere was deleted, which is the author's right: a contract that needed it shows as a gap. */
async function whereTheyWent(
  lost: KnownTest[],
  before: Project,
  now: Project,
  accounted: KnownTest[],
): Promise<KnownTest[]> {
  const lostNames = new Set(lost.map(({ name }) => name));
  const homes = new Set(lost.map(({ file }) => file));
  const fileNames = new Set([...homes].map((file) => file.split("/").at(-1)));
  const isWorthReading = (path: string): boolean =>
    !!markerOf(path) && (fileNames.has(path.split("/").at(-1)) || !path.split("/").some(isForeignFolder));
  // A home that git now ignores is not listed, but may still be on disk.
  const candidates = [
    ...new Set([...homes, ...changedAmong(now.tree.paths.filter(isWorthReading), before.tree, now.tree)]),
  ];
  const unaccounted = testsMissing(await testsOf(now.tree, candidates), accounted).filter(({ name }) =>
    lostNames.has(name),
  );
  // A namesake that was out of sight all along, as in a fixture, is not the lost test.
  const files = [...new Set(unaccounted.map(({ file }) => file))];
  const earlier = accountedTests(before.sources, before.config);
  return testsMissing(unaccounted, testsMissing(await testsOf(before.tree, files), earlier));
}

function changedAmong(paths: string[], before: Tree, now: Tree): string[] {
  for (const tree of [before, now]) tree.prefetch?.(paths);
  return paths.filter((path) => {
    const [old, current] = [before.read(path), now.read(path)];
    return current.type === "bytes" && !(old.type === "bytes" && old.bytes.equals(current.bytes));
  });
}

async function testsOf(tree: Tree, files: string[]): Promise<KnownTest[]> {
  const sources = await scanFiles(
    tree,
    files.map((file) => ({ file, role: "test" })),
  );
  return testsIn(sources);
}
