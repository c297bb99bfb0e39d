// Plans a CI job that audits each change, runs the checks, and publishes what it found even when it fails.
import type { CiService } from "./report.js";
import type { Repository } from "../../project/git/repository.js";
import { auditCommands, installCommands, projectBins, REPORTS, runCommands } from "./ci-commands.js";
import { nameFor } from "./shell.js";
import { create, keep, linesOf, manual, type Step } from "./step.js";
import type { Survey } from "./survey.js";

const NOTE = "audits each change against its base, and runs the checks";

export async function ciSteps(service: CiService, repository: Repository, survey: Survey): Promise<Step[]> {
  const { top, prefix } = repository;
  const file = `${service === "github" ? ".github/workflows" : ".gitlab"}/${nameFor(prefix)}.yml`;
  const path = `${top}/${file}`;
  const including = service === "gitlab" ? [await includeStep(`${top}/.gitlab-ci.yml`, file)] : [];
  if (linesOf(path)) return [keep(path, "it exists"), ...including];
  const lines = service === "github" ? githubWorkflow(repository, survey) : gitlabJob(prefix, survey);
  const variable =
    "msdmd is in no package.json here: set the CI variable MSDMD_PACKAGE to its git URL or tarball";
  return [
    create(path, NOTE, lines),
    ...including,
    ...(survey.node?.hasMsdmd ? [] : [manual(path, variable)]),
  ];
}

function githubWorkflow({ prefix, ask }: Repository, survey: Survey): string[] {
  const remoteHead = ask(["symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"]);
  const branches = remoteHead ? JSON.stringify(remoteHead.replace("origin/", "")) : "main, master";
  const script = (commands: string[]): string[] => ["        run: |", ...indented(10, commands)];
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
    ...(survey.python
      ? ["      - uses: actions/setup-python@v6", "        with:", '          python-version: "3.12"']
      : []),
    "      - name: Install",
    "        id: install",
    ...(survey.node?.hasMsdmd ? [] : ["        env:", "          MSDMD_PACKAGE: ${{ vars.MSDMD_PACKAGE }}"]),
    ...script([...installCommands(prefix, survey), `echo ${projectBins(prefix)} >> "$GITHUB_PATH"`]),
    "      - name: Audit",
    "        env:",
    "          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}",
    ...script(auditCommands(prefix, [`markdown=${REPORTS}/audit.md`])),
    "      - name: Run the checks",
    "        if: ${{ !cancelled() && steps.install.outcome == 'success' }}",
    ...script(runCommands(prefix, [`markdown=${REPORTS}/run.md`])),
    "      - name: Publish the summary",
    "        if: always()",
    ...script([
      `cat ${REPORTS}/*.md >> "$GITHUB_STEP_SUMMARY" ||`,
      `  echo "msdmd wrote no report: see the log." >> "$GITHUB_STEP_SUMMARY"`,
    ]),
  ];
}

function gitlabJob(prefix: string, survey: Survey): string[] {
  const reports = (name: string): string[] => [
    `junit=${REPORTS}/${name}.xml`,
    `markdown=${REPORTS}/${name}.md`,
  ];
  const python = [
    "apt-get update -qq && apt-get install -qq -y python3-venv",
    "python3 -m venv /opt/venv && . /opt/venv/bin/activate",
  ];
  return [
    `${nameFor(prefix)}:`,
    "  image: node:22",
    "  rules:",
    '    - if: $CI_PIPELINE_SOURCE == "merge_request_event"',
    "    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH",
    "  variables:",
    "    GIT_DEPTH: 0 # --against needs the history",
    "  before_script:",
    "    - |",
    ...indented(6, [...(survey.python ? python : []), ...installCommands(prefix, survey)]),
    "  script:",
    "    - |",
    ...indented(6, [
      `export PATH=${projectBins(prefix)}:"$PATH"`,
      'BASE="${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}"',
      `${auditCommands(prefix, reports("audit")).join("\n")} || failed=$?`,
      ...runCommands(prefix, reports("run")),
      'exit "${failed:-0}"',
    ]),
    "  artifacts:",
    "    when: always",
    `    paths: [${REPORTS}/]`,
    "    reports:",
    `      junit: ${REPORTS}/*.xml`,
  ];
}

async function includeStep(path: string, file: string): Promise<Step> {
  const note = `includes ${file}`;
  const lines = linesOf(path);
  if (!lines) return create(path, note, ["include:", `  - local: ${file}`]);
  if (lines.some((line) => line.split("#")[0]!.includes(file))) return keep(path, note);
  return (await import("./yaml-addition.js")).addToYaml(path, note, ["include"], [{ local: file }]);
}

function indented(width: number, commands: string[]): string[] {
  return commands.flatMap((command) => command.split("\n")).map((line) => " ".repeat(width) + line);
}
