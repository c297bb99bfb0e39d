// Plans a CI job that gates each request, and tries every falsifier on the default branch.
import type { Repository } from "../../../project/git/repository.js";
import type { CiService } from "../report.js";
import { nameFor } from "../shell.js";
import { create, keep, linesOf, manual, type Step } from "../step.js";
import type { Survey } from "../survey.js";
import { addToYaml } from "../yaml-addition.js";
import { NEEDS_PACKAGE } from "./commands.js";
import { githubWorkflow } from "./github.js";
import { gitlabJob } from "./gitlab.js";
import { pipelineOf } from "./gitlab-pipeline.js";

const NOTE = "gates each request, and tries every falsifier on the default branch";

/** One pipeline for each push: the request's where there is one, and otherwise the branch's. */
const GITLAB_WORKFLOW = [
  "workflow:",
  "  rules:",
  '    - if: $CI_PIPELINE_SOURCE == "merge_request_event"',
  '    - if: $CI_PIPELINE_SOURCE == "push" && $CI_OPEN_MERGE_REQUESTS && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH',
  "      when: never",
  "    - when: always",
];

export function ciSteps(service: CiService, repository: Repository, survey: Survey): Step[] {
  const { top, prefix, read } = repository;
  const file = `${service === "github" ? ".github/workflows" : ".gitlab"}/${nameFor(prefix)}.yml`;
  const path = `${top}/${file}`;
  const including = service === "gitlab" ? [includeStep(`${top}/.gitlab-ci.yml`, file)] : [];
  if (linesOf(path)) return [keep(path, "it exists"), ...including];
  const pipeline =
    service === "gitlab" &&
    pipelineOf(top, read(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0"));
  const lines = pipeline ? gitlabJob(prefix, survey, pipeline) : githubWorkflow(repository, survey);
  const left = [
    !survey.installsMsdmd && `msdmd is in no package.json here: ${NEEDS_PACKAGE}`,
    ...survey.setups.map(({ warning }) => warning),
    pipeline && "for labels to approve, set the CI variable MSDMD_TOKEN to a token with the scope read_api",
    pipeline &&
      pipeline.mayMissRequests &&
      "if a file that .gitlab-ci.yml includes from elsewhere makes merge request pipelines, give this job the same rules",
    "require this job for merging, and give its file code owners; only the service can enforce these",
  ].filter((note) => typeof note === "string");
  return [create(path, NOTE, lines), ...including, ...left.map((note) => manual(path, note))];
}

function includeStep(path: string, file: string): Step {
  const note = `includes ${file}`;
  const lines = linesOf(path);
  if (!lines) return create(path, note, ["include:", `  - local: ${file}`, ...GITLAB_WORKFLOW]);
  if (lines.some((line) => line.split("#")[0]!.includes(file))) return keep(path, note);
  return addToYaml(path, note, ["include"], [{ local: file }]);
}
