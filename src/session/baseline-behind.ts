// Lets a commit through whose only fault is that it declares a test and leaves the baseline as it was.
import { earlierTests, placeOf, testsIn } from "../audit/baseline/earlier-tests.js";
import { matchBaseline } from "../audit/baseline/match.js";
import { finding } from "../audit/finding.js";
import type { AuditReport } from "../model/reports/audit.js";
import { BASELINE_FILE } from "../model/baseline.js";
import type { Gap } from "../model/graph.js";
import { requireRepository } from "../project/git/repository.js";
import { commitTree } from "../project/git/trees.js";
import type { Project } from "./reading/project.js";
import { scanFiles } from "./reading/scan.js";
import { readBaseline } from "./stored-baseline.js";

/** The failing report of what is staged, or a passing one with a reminder where `msdmd baseline` would settle it all. */
export async function withBaselineBehind(project: Project, report: AuditReport): Promise<AuditReport> {
  const fresh = report.gaps.filter(({ baselined }) => !baselined);
  const isCandidate =
    !report.strict &&
    !report.against &&
    report.violations.every(({ kind }) => kind === "stale-baseline") &&
    fresh.every(({ kind }) => kind === "undeclared-check");
  if (!isCandidate || !staleLinesAreDeclared(project) || !(await wereExcused(project, fresh))) return report;
  const stale = report.violations.length;
  const tests = (number: number): string => (number === 1 ? "test" : "tests");
  const what = [
    ...(stale > 0 ? [`still records ${stale} declared ${tests(stale)}`] : []),
    ...(fresh.length > 0
      ? [`does not record ${fresh.length} ${tests(fresh.length)} beside a file's first check`]
      : []),
  ];
  const reminder = finding(
    "baseline-behind",
    { id: BASELINE_FILE, file: BASELINE_FILE, line: report.violations[0]?.line ?? 1 },
    what.join(", and "),
    `run \`msdmd baseline${fresh.length > 0 ? "" : " --prune"}\` and commit it; until then only the hook passes`,
  );
  const gaps = report.gaps.filter(({ baselined }) => baselined);
  return { ...report, ok: true, gaps, violations: [], reminder };
}

function staleLinesAreDeclared({ tree, graph, sources }: Project): boolean {
  const baseline = readBaseline(tree, "refuse");
  const declared = new Set(
    testsIn(sources)
      .filter(({ isDeclared }) => isDeclared)
      .map(placeOf),
  );
  return (baseline ? matchBaseline(graph.gaps, baseline).stale : []).every(
    ({ kind, names: [file = "", name = ""] }) =>
      kind === "undeclared-check" && declared.has(placeOf({ file, name })),
  );
}

/** Under "declaring-files", a file's first check turns the tests that the last commit excused there into gaps. */
async function wereExcused({ root, config, sources }: Project, gaps: Gap[]): Promise<boolean> {
  if (gaps.length === 0) return true;
  const repository = requireRepository(root, "--staged");
  const head =
    config.undeclared === "declaring-files" && repository.ask(["rev-parse", "--quiet", "--verify", "HEAD"]);
  if (!head) return false;
  const files = new Set(gaps.map(({ file }) => file));
  const before = await scanFiles(
    commitTree(repository, root, head),
    [...files].map((file) => ({ file, role: "test" })),
  );
  const old = earlierTests(
    testsIn(before.filter(({ checks }) => checks.length === 0)),
    testsIn(sources.filter(({ file }) => files.has(file))),
  );
  const lines = new Set([...old.keys()].map(({ file, line }) => `${file}:${line}`));
  return gaps.every(({ file, line }) => lines.has(`${file}:${line}`));
}
