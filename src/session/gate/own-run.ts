// Runs the change's own checks: those that the user's command runs, and then the rest.
import { finding } from "../../audit/finding.js";
import { Evidence } from "../../evidence/evidence.js";
import { readLedger } from "../../evidence/receipts/store.js";
import type { Declaration } from "../../model/declaration.js";
import { type CheckResult, failsRun, type RunReport } from "../../model/reports/run.js";
import { changedFiles } from "../../project/git/changed-files.js";
import { CONFIG_FILE } from "../../project/root.js";
import { auditProject } from "../audit.js";
import type { Project } from "../reading/project.js";
import { runUsersCommand } from "../run/command.js";
import type { Executors } from "../run/executors.js";
import { run } from "../run/run.js";
import type { ProposedChange } from "./change.js";
import type { GateFinding } from "./findings.js";
import type { GateOptions } from "./options.js";

const WHOLE_PROJECT = { file: CONFIG_FILE, line: 1 };

export interface OwnRun {
  results: Map<string, CheckResult>;
  failures: GateFinding[];
  notes: string[];
  /** Whether a change to these files can alter the check's result. Only this job's own receipts are asked. */
  dependsOn(check: Declaration, paths: string[]): boolean;
}

export async function runOwnChecks(
  change: ProposedChange,
  executors: Executors,
  options: GateOptions,
): Promise<OwnRun> {
  const { command: words, jobs, deny, timeoutScale, outputs, signal } = options;
  const project = allowingEmpty(change);
  const { gaps, violations } = auditProject(project, {});
  const failures: GateFinding[] = [...gaps.filter(({ baselined }) => !baselined), ...violations];
  const reports: RunReport[] = [];
  const notes: string[] = [];
  if (words) {
    const rewritten = watchSources(change);
    const shared = { timeoutScale, outputs, signal };
    const report = await runUsersCommand(project, executors, { ...shared, words, printsToStderr: true });
    signal?.throwIfAborted();
    failures.push(...commandFailures(report, rewritten()));
    reports.push(report);
  }
  const ran = new Set(reports.flatMap(({ results }) => results.map(({ id }) => id)));
  const left = project.graph.checks.filter(({ id, target }) => target && !ran.has(id)).map(({ id }) => id);
  if (left.length > 0) {
    options.onStep?.("running checks");
    if (words)
      notes.push(
        `the command left out ${left.length} of ${project.graph.checks.length} checks, which msdmd ran itself`,
      );
    reports.push(
      await run(project, executors, { select: words ? left : [], jobs, deny, timeoutScale, outputs, signal }),
    );
    signal?.throwIfAborted();
  }

  const results = reports.flatMap((report) => report.results);
  failures.push(...results.filter(failsRun).map(checkFailure));
  // A run also fails where a check's input was edited under way, which only its notes say.
  const voided = reports.find(({ ok, totals }) => !ok && totals.PASS > 0);
  if (voided && failures.length === 0)
    failures.push({
      ...finding("run-void", { ...WHOLE_PROJECT, id: "the run" }, "does not count", "run the gate again"),
      said: voided.notes.join("\n"),
    });

  const ids = new Set(reports.map(({ receipt }) => receipt));
  const ledger = readLedger(project.root);
  const receipts = ledger.receipts.filter(({ id }) => ids.has(id));
  const latest = new Evidence(project).latestResults({ ...ledger, receipts, unusable: [] }, outputs);
  return {
    results: new Map(results.map((result) => [result.id, result])),
    failures,
    notes,
    dependsOn: (check, paths) => paths.length > 0 && latest.isAffectedBy(check, paths),
  };
}

/** A project that has just adopted msdmd, or has lost its last promise, is no wrong --root. */
function allowingEmpty({ before, now }: ProposedChange): Project {
  const isEmpty = now.graph.contracts.length + now.graph.checks.length === 0;
  const isProject = before.graph.contracts.length > 0 || now.tree.paths.includes(CONFIG_FILE);
  return isEmpty && isProject ? { ...now, config: { ...now.config, undeclared: "none" } } : now;
}

/** Returns a function that names the source files which have been rewritten since. */
function watchSources({ base, now }: ProposedChange): () => string[] {
  const { repository, commit, changed } = base;
  const sources = new Set(now.sources.map(({ file }) => repository.prefix + file));
  const texts = new Map(
    changed.paths.filter((path) => sources.has(path)).map((path) => [path, changed.now(path)]),
  );
  return () => {
    const later = changedFiles(repository, commit, false).paths.filter((path) => sources.has(path));
    return [...new Set([...texts.keys(), ...later])]
      .filter((path) => !texts.has(path) || texts.get(path) !== changed.now(path))
      .map((path) => path.slice(repository.prefix.length));
  };
}

function commandFailures({ command }: RunReport, rewritten: string[]): GateFinding[] {
  const { words, code, signal } = command!;
  const id = words.join(" ");
  const ending = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  return [
    ...(code === 0
      ? []
      : [finding("command-failed", { ...WHOLE_PROJECT, id }, ending, "its output says why")]),
    ...rewritten.map((file) =>
      finding(
        "command-edits-source",
        { id, file, line: 1 },
        `rewrote ${file}, so what was checked is not what will be merged`,
        "commit what it writes, or have it leave the source alone",
      ),
    ),
  ];
}

function checkFailure(result: CheckResult): GateFinding {
  const { id, outcome, reason, message } = result;
  const what = outcome === "SKIP" ? "is skipped, with no waiver" : `does not pass (${outcome} ${reason})`;
  const place = { ...result, ...result.frames?.[0], id };
  return { ...finding("check-failed", place, what, `see \`msdmd run ${id}\``), said: message };
}
