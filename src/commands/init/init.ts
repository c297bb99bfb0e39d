// The user's job: set a repository up, showing every step before taking it.
import { relative, sep } from "node:path";
import type { Config } from "../../model/config.js";
import { UsageError } from "../../model/usage-error.js";
import { repositoryOf } from "../../project/git/repository.js";
import type { FileToSave } from "../../project/writing/lock.js";
import { changeProject } from "../../session/editing/change.js";
import type { Session } from "../../session/session.js";
import { agentSteps } from "./agent.js";
import { ciSteps } from "./ci/jobs.js";
import { hookSteps } from "./hook/placement.js";
import { baselineSteps, configStep, ignoreStep } from "./own-files.js";
import type { CiService, InitReport } from "./report.js";
import { manual } from "./step.js";
import { surveyOf } from "./survey.js";

// === CONTRACTS ===
// id: init_keeps_what_is_there
//   given: a repository with its own hook, configuration, baseline or workflow, or one that init has set up before
//   then: init removes no line from any of them, and a second init changes nothing
//   class: safety
// === END CONTRACTS ===

export interface InitOptions {
  hook: boolean;
  ci: CiService | undefined;
  agent: boolean;
  undeclared: Config["undeclared"] | undefined;
}

export interface InitPlan {
  report: InitReport;
  /** The undeclared tests that a new project would record, where it has not chosen whether to. Otherwise 0. */
  avoidableGaps: number;
  files: FileToSave[];
}

/** Plans again under the lock, since the files may have changed while the user read the first plan. */
export function init(session: Session, options: InitOptions): Promise<InitReport> {
  return changeProject(session, async (_, { save }) => {
    const { report, files } = await planInit(session, options);
    save(files);
    return { ...report, written: true };
  });
}

export async function planInit(session: Session, options: InitOptions): Promise<InitPlan> {
  const project = await session.project();
  const { root, graph } = project;
  const repository = repositoryOf(root);
  if (options.ci && !repository)
    throw new UsageError(`--ci needs a git repository, and ${root} is not in one`);
  const survey = await surveyOf(project, repository);
  const { step: config, undeclared } = configStep(project, options.undeclared, survey.installsMsdmd);
  const { steps: baseline, unrecorded } = baselineSteps(project, undeclared);
  const steps = [
    config,
    ignoreStep(root),
    ...baseline,
    ...(options.hook && repository ? await hookSteps(repository) : []),
    ...(options.hook && !repository
      ? [manual(`${root}/.git`, "for the hook, run `git init`, then this again")]
      : []),
    ...(options.ci && repository ? ciSteps(options.ci, repository, survey) : []),
    ...(options.agent ? agentSteps(root, repository) : []),
  ];
  const report: InitReport = {
    schemaVersion: 1,
    ok: unrecorded.length === 0,
    written: false,
    languages: survey.languages,
    frameworks: survey.frameworks,
    contracts: graph.contracts.length,
    checks: graph.checks.length,
    steps: steps.map(({ action, path, note, lines }) => ({
      action,
      file: relative(root, path).replaceAll(sep, "/"),
      note,
      lines,
    })),
    unrecorded,
  };
  const isOpen = !options.undeclared && config.action === "create" && baseline[0]?.action === "create";
  return {
    report,
    avoidableGaps: isOpen ? graph.gaps.filter(({ kind }) => kind === "undeclared-check").length : 0,
    files: steps.flatMap((step) => ("content" in step ? step : [])),
  };
}
