// Opens a project as the next commit would hold it.
import { finding } from "../audit/finding.js";
import type { AuditReport } from "../model/reports/audit.js";
import { BASELINE_FILE } from "../model/baseline.js";
import { UsageError } from "../model/usage-error.js";
import { requireRepository } from "../project/git/repository.js";
import { indexTree } from "../project/git/trees.js";
import { CONFIG_FILE } from "../project/root.js";
import { openFactsCache } from "./reading/facts-cache.js";
import { type Project, readProject } from "./reading/project.js";

export function readStagedProject(root: string): Promise<Project> {
  return readProject(indexTree(requireRepository(root, "--staged"), root), openFactsCache(root, "index"));
}

/** Says so where an audit fails while a baseline or configuration that might mend it is not staged. */
export async function judgeStaged(project: Project, judge: () => AuditReport): Promise<AuditReport> {
  const { root } = project;
  let report: AuditReport;
  try {
    report = judge();
  } catch (error) {
    const files = unstagedSettings(root);
    if (!(error instanceof UsageError)) throw error;
    const remedy = files.length > 0 ? `; \`git add ${files.join(" ")}\` stages what is on disk` : "";
    throw new UsageError(`in what is staged, ${error.message}${remedy}`);
  }
  if (!report.ok) report = await (await import("./baseline-behind.js")).withBaselineBehind(project, report);
  if (report.ok) return report;
  const hints = unstagedSettings(root).map((file) =>
    finding(
      "unstaged-settings",
      { id: file, file, line: 1 },
      "differs on disk, and the commit is judged by what is staged",
      `\`git add ${file}\`, if it belongs in this commit`,
    ),
  );
  return { ...report, violations: [...report.violations, ...hints] };
}

function unstagedSettings(root: string): string[] {
  const { read, prefix } = requireRepository(root, "--staged");
  const files = [CONFIG_FILE, BASELINE_FILE];
  const listed = read([
    "ls-files",
    "-z",
    "--modified",
    "--others",
    "--",
    ...files.map((file) => prefix + file),
  ]);
  return files.filter((file) => listed.includes(`${file}\0`));
}
