// The user's job: set a repository up, showing every step before taking it.
import { relative, sep } from "node:path";
import { emptyBaseline, printBaseline } from "../../audit/baseline/format.js";
import { reviseBaseline } from "../../audit/baseline/revise.js";
import { BASELINE_FILE } from "../../model/baseline.js";
import type { CiService, InitReport } from "./report.js";
import { UsageError } from "../../model/usage-error.js";
import { repositoryOf } from "../../project/git/repository.js";
import { CONFIG_FILE } from "../../project/root.js";
import { saveFiles } from "../../project/save-files.js";
import { count } from "../../formats/terminal.js";
import { ciSteps } from "./ci.js";
import { hookSteps } from "./hook.js";
import { create, extend, keep, linesOf, manual, type Step } from "./step.js";
import { type Survey, surveyOf } from "./survey.js";
import { readBaseline } from "../../session/stored-baseline.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: init_keeps_what_is_there
//   given: a repository with its own hook, configuration, baseline or workflow, or one that init has set up before
//   then: init removes no line from any of them, and a second init changes nothing
//   class: safety
// === END CONTRACTS ===

export interface InitOptions {
  hook: boolean;
  ci: CiService | undefined;
}

export interface InitPlan {
  report: InitReport;
  carryOut(): InitReport;
}

export async function planInit(session: Session, options: InitOptions): Promise<InitPlan> {
  const project = await session.project();
  const { root, graph } = project;
  const repository = repositoryOf(root);
  if (options.ci && !repository)
    throw new UsageError(`--ci needs a git repository, and ${root} is not in one`);
  const survey = surveyOf(project, repository?.top ?? root);
  const existing = readBaseline(project.tree, "refuse");
  // A baseline that exists is never added to: a second init must not accept the gaps made since the first.
  const { baseline, unrecorded } = reviseBaseline(
    graph.gaps,
    existing ?? emptyBaseline(),
    existing ? { prune: true } : { prune: false, reason: "" },
  );
  const recorded = `records ${count(baseline.entries.length, "gap")}, so that only new ones fail`;
  const steps = [
    configStep(root, survey),
    ignoreStep(root),
    existing
      ? keep(`${root}/${BASELINE_FILE}`, "`msdmd baseline` revises it")
      : create(`${root}/${BASELINE_FILE}`, recorded, printBaseline(baseline).trimEnd().split("\n")),
    ...(options.hook && repository ? await hookSteps(repository) : []),
    ...(options.hook && !repository
      ? [manual(`${root}/.git`, "for the hook, run `git init`, then this again")]
      : []),
    ...(options.ci && repository ? await ciSteps(options.ci, repository, survey) : []),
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
  return {
    report,
    carryOut() {
      saveFiles(steps.flatMap((step) => ("content" in step ? step : [])));
      return { ...report, written: true };
    },
  };
}

function configStep(root: string, { node }: Survey): Step {
  const path = `${root}/${CONFIG_FILE}`;
  if (linesOf(path)) return keep(path, "it exists");
  const schema = node?.hasMsdmd && `./node_modules/msdmd/schemas/config.schema.json`;
  const config = { ...(schema && { $schema: schema }), undeclared: "all" };
  return create(path, "marks the project's root", JSON.stringify(config, null, 2).split("\n"));
}

function ignoreStep(root: string): Step {
  const path = `${root}/.gitignore`;
  const note = "receipts stay out of git";
  const lines = linesOf(path);
  if (!lines) return create(path, note, [".msdmd/"]);
  if (lines.some((line) => /^(?:\/|\*\*\/)?\.msdmd(?:\/\*{0,2})?\s*$/.test(line))) return keep(path, note);
  return extend(path, note, lines.length, [".msdmd/"]);
}
