// The job for GitLab CI.
import { nameFor } from "../shell.js";
import type { Survey } from "../survey.js";
import { approvalsCommand } from "./approvals.js";
import { gateCommands, indented, installCommands } from "./commands.js";
import type { Pipeline } from "./gitlab-pipeline.js";

/** Git and the audit ignore this folder, so writing the report makes no result stale. */
const REPORTS = ".msdmd/reports";

/** A branch pipeline knows its request only as `group/project!12`, and a fork's belongs to another project. */
const FIND_REQUEST = [
  'REQUEST="${CI_OPEN_MERGE_REQUESTS:-}"',
  'REQUEST="${REQUEST%%,*}"',
  'if [ -n "${CI_MERGE_REQUEST_IID:-}" ]; then REQUEST="$CI_MERGE_REQUEST_PROJECT_PATH!$CI_MERGE_REQUEST_IID"; fi',
  "export REQUEST",
];

const SET_UP = [
  'const [project, iid] = env.REQUEST.split("!");',
  "const url = `${env.CI_API_V4_URL}/projects/${encodeURIComponent(project)}/merge_requests/${iid}`;",
  'const headers = env.MSDMD_TOKEN ? { "PRIVATE-TOKEN": env.MSDMD_TOKEN } : { "JOB-TOKEN": env.CI_JOB_TOKEN };',
];

const APPROVALS = approvalsCommand({
  setUp: [
    "// The job's own token cannot see who added a label. MSDMD_TOKEN needs the scope read_api.",
    ...SET_UP,
  ],
  events: "/resource_label_events",
  labels: "request.labels",
  author: "request.author.id",
  isAdded: 'event.action === "add"',
  actor: "event.user?.id",
});

const FIND_TARGET = [
  "TARGET=$(node --input-type=module <<'JS'",
  "const { env } = process;",
  ...SET_UP,
  "const request = await fetch(url, { headers }).then((response) => response.json()).catch(() => ({}));",
  'console.log(request.target_branch ?? "");',
  "JS",
  ")",
];

const CHOOSE_BASE = [
  "# Merged results and merge trains know the tip that they merge into, and other requests where they parted.",
  'BASE="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}"',
  "# A branch is compared with its request's target, else with the default branch. Our protected ones need no base.",
  'if [ "${CI_COMMIT_REF_PROTECTED:-}" = true ] || [ "${CI_COMMIT_BRANCH:-$CI_DEFAULT_BRANCH}" = "$CI_DEFAULT_BRANCH" ]; then',
  '  COMPARES="${UPSTREAM:+yes}"',
  "else",
  "  COMPARES=yes",
  "fi",
  'if [ -z "$BASE" ] && [ -n "$COMPARES" ]; then',
  '  git fetch --quiet "${UPSTREAM:-origin}" "refs/heads/${TARGET:-$CI_DEFAULT_BRANCH}"',
  "  BASE=$(git rev-parse FETCH_HEAD)",
  "fi",
];

export function gitlabJob(prefix: string, survey: Survey, { stage, needsRules }: Pipeline): string[] {
  const script = (commands: string[]): string[] => ["    - |", ...indented(6, commands)];
  return [
    `${nameFor(prefix)}:`,
    ...(stage === undefined ? [] : [`  stage: ${JSON.stringify(stage)}`]),
    `  image: node:${survey.node.version}`,
    ...(needsRules
      ? [
          "  rules:",
          '    - if: $CI_PIPELINE_SOURCE == "merge_request_event"',
          "    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH",
        ]
      : []),
    "  variables:",
    "    GIT_DEPTH: 0 # The gate needs the base.",
    ...(survey.hasSubmodules ? ["    GIT_SUBMODULE_STRATEGY: recursive"] : []),
    ...(survey.installsMsdmd ? [] : ['    MSDMD_PACKAGE: ""']),
    "  before_script:",
    ...script([
      "APPROVED='' TARGET='' UPSTREAM=''",
      ...FIND_REQUEST,
      'if [ -n "$REQUEST" ]; then',
      ...APPROVALS,
      ...FIND_TARGET,
      'if [ "${REQUEST%!*}" != "$CI_PROJECT_PATH" ]; then UPSTREAM="${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}${REQUEST%!*}.git"; fi',
      "fi",
      "unset MSDMD_TOKEN",
    ]),
    ...script([
      ...survey.setups.flatMap(({ debianCommands = [] }) => debianCommands),
      ...installCommands(survey),
    ]),
    "  script:",
    ...script([...CHOOSE_BASE, ...gateCommands(prefix, survey, `${REPORTS}/gate.md`)]),
    "  artifacts:",
    "    when: always",
    `    paths: [${JSON.stringify(`${prefix}${REPORTS}/`)}]`,
  ];
}
