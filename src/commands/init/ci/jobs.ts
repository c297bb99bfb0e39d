// Plans a CI job that audits each change, runs the checks, and publishes what it found even when it fails.
import type { CiService } from "../report.js";
import type { Repository } from "../../../project/git/repository.js";
import { addToYaml } from "../yaml-addition.js";
import {
  auditCommand,
  CHOOSE_BASE,
  installCommands,
  projectBins,
  REPORTS,
  runCommands,
  summaryCommand,
} from "./commands.js";
import { stageFor } from "./gitlab-stage.js";
import { nameFor } from "../shell.js";
import { create, keep, linesOf, manual, type Step } from "../step.js";
import type { Survey } from "../survey.js";

const EXIT = 'exit "${failed:-0}"';
const NOTE = "audits each change against its base, and runs the checks";

export function ciSteps(service: CiService, repository: Repository, survey: Survey): Step[] {
  const { top, prefix } = repository;
  const file = `${service === "github" ? ".github/workflows" : ".gitlab"}/${nameFor(prefix)}.yml`;
  const path = `${top}/${file}`;
  const including = service === "gitlab" ? [includeStep(`${top}/.gitlab-ci.yml`, file)] : [];
  if (linesOf(path)) return [keep(path, "it exists"), ...including];
  const lines = service === "github" ? githubWorkflow(repository, survey) : gitlabJob(repository, survey);
  const variable =
    "msdmd is in no package.json here: set the CI variable MSDMD_PACKAGE to its git URL or tarball";
  return [create(path, NOTE, lines), ...including, ...(survey.installsMsdmd ? [] : [manual(path, variable)])];
}

function githubWorkflow({ prefix, ask }: Repository, survey: Survey): string[] {
  const remoteHead = ask(["symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"]);
  const branches = remoteHead ? JSON.stringify(remoteHead.replace("origin/", "")) : "main, master";
  const script = (commands: string[]): string[] => ["        run: |", ...indented(10, commands)];
  const base = [
    "        env:",
    "          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}",
  ];
  const formats = { markdown: "md" };
  return [
    `name: ${nameFor(prefix)}`,
    "on:",
    "  pull_request:",
    "  push:",
    `    branches: [${branches}]`,
    "permissions:",
    "  contents: read",
    "jobs:",
    "  msdmd:",
    "    runs-on: ubuntu-latest",
    "    steps:",
    "      - uses: actions/checkout@v5",
    "        with:",
    "          fetch-depth: 0 # --against needs the history",
    "          persist-credentials: false",
    "      - uses: actions/setup-node@v5",
    "        with:",
    "          node-version: 22",
    "          package-manager-cache: false",
    ...indented(
      6,
      survey.setups.flatMap(({ githubSteps = [] }) => githubSteps),
    ),
    "      - name: Install",
    "        id: install",
    ...(survey.installsMsdmd ? [] : ["        env:", "          MSDMD_PACKAGE: ${{ vars.MSDMD_PACKAGE }}"]),
    ...script([...installCommands(survey), `echo ${projectBins(prefix)} >> "$GITHUB_PATH"`]),
    "      - name: Audit",
    ...base,
    ...script([CHOOSE_BASE, auditCommand(prefix, formats)]),
    "      - name: Run the checks",
    "        if: ${{ !cancelled() && steps.install.outcome == 'success' }}",
    ...script([...runCommands(prefix, survey, formats), EXIT]),
    "      - name: Publish the summary",
    "        if: always()",
    ...base,
    ...script([
      CHOOSE_BASE,
      summaryCommand(prefix),
      `cat ${REPORTS}/*.md >> "$GITHUB_STEP_SUMMARY" ||`,
      `  echo "msdmd wrote no report: see the log." >> "$GITHUB_STEP_SUMMARY"`,
    ]),
  ];
}

function gitlabJob({ top, prefix, read }: Repository, survey: Survey): string[] {
  const formats = { junit: "xml", markdown: "md" };
  const stage = stageFor(
    top,
    read(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0"),
  );
  return [
    `${nameFor(prefix)}:`,
    ...(stage === undefined ? [] : [`  stage: ${JSON.stringify(stage)}`]),
    "  image: node:22",
    "  rules:",
    '    - if: $CI_PIPELINE_SOURCE == "merge_request_event"',
    "    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH",
    "  variables:",
    "    GIT_DEPTH: 0 # --against needs the history",
    "  before_script:",
    "    - |",
    ...indented(6, [
      ...survey.setups.flatMap(({ debianCommands = [] }) => debianCommands),
      ...installCommands(survey),
    ]),
    "  script:",
    "    - |",
    ...indented(6, [
      `export PATH=${projectBins(prefix)}:"$PATH"`,
      'BASE="${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}"',
      CHOOSE_BASE,
      `${auditCommand(prefix, formats)} || failed=$?`,
      ...runCommands(prefix, survey, formats),
      summaryCommand(prefix),
      EXIT,
    ]),
    "  artifacts:",
    "    when: always",
    `    paths: [${REPORTS}/]`,
    "    reports:",
    `      junit: ${REPORTS}/*.xml`,
  ];
}

function includeStep(path: string, file: string): Step {
  const note = `includes ${file}`;
  const lines = linesOf(path);
  if (!lines) return create(path, note, ["include:", `  - local: ${file}`]);
  if (lines.some((line) => line.split("#")[0]!.includes(file))) return keep(path, note);
  return addToYaml(path, note, ["include"], [{ local: file }]);
}

function indented(width: number, commands: string[]): string[] {
  return commands.flatMap((command) => command.split("\n")).map((line) => " ".repeat(width) + line);
}
