// The workflow for GitHub Actions.
import type { Repository } from "../../../project/git/repository.js";
import { nameFor } from "../shell.js";
import type { Survey } from "../survey.js";
import { approvalsCommand } from "./approvals.js";
import { gateCommands, indented, installCommands } from "./commands.js";

const APPROVALS = approvalsCommand({
  setUp: [
    "// A merge queue names its branch for the request, as in gh-readonly-queue/main/pr-12-COMMIT.",
    "const number = env.NUMBER || /\\/pr-(\\d+)-\\w+$/.exec(env.QUEUED)?.[1];",
    "const url = `${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}/issues/${number}`;",
    "const headers = { Authorization: `Bearer ${env.TOKEN}` };",
  ],
  events: "/events",
  labels: "request.labels.map((label) => label.name)",
  author: "request.user.id",
  isAdded: 'event.event === "labeled"',
  actor: "event.actor?.id",
});

export function githubWorkflow({ prefix, ask }: Repository, survey: Survey): string[] {
  const remoteHead = ask(["symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"]);
  const branches = remoteHead ? JSON.stringify(remoteHead.replace("origin/", "")) : "main, master";
  const script = (commands: string[]): string[] => ["  run: |", ...indented(4, commands)];
  const { version, file } = survey.node;
  const steps = [
    "- uses: actions/checkout@v5",
    "  with:",
    "    fetch-depth: 0 # The gate needs the base.",
    "    persist-credentials: false",
    ...(survey.hasSubmodules ? ["    submodules: recursive"] : []),
    "- uses: actions/setup-node@v5",
    "  with:",
    file ? `    node-version-file: ${JSON.stringify(file)}` : `    node-version: "${version}"`,
    "    package-manager-cache: false",
    "- name: Read the approvals",
    "  id: approvals",
    "  if: github.event_name != 'push'",
    "  env:",
    "    TOKEN: ${{ github.token }}",
    "    NUMBER: ${{ github.event.pull_request.number }}",
    "    QUEUED: ${{ github.event.merge_group.head_ref }}",
    ...script([...APPROVALS, 'echo "labels=$APPROVED" >> "$GITHUB_OUTPUT"']),
    ...survey.setups.flatMap(({ githubSteps = [] }) => githubSteps),
    "- name: Install",
    // A request from a fork may get none of the repository's variables, so the value stands in the file.
    ...(survey.installsMsdmd ? [] : ["  env:", '    MSDMD_PACKAGE: ""']),
    ...script(installCommands(survey)),
    "- name: Gate",
    "  env:",
    "    APPROVED: ${{ steps.approvals.outputs.labels }}",
    "    BASE: ${{ github.event.merge_group.base_sha }}",
    ...script([
      "# A request is checked out merged into its target, whose tip may be newer than the event's base.sha.",
      'if [ "$GITHUB_EVENT_NAME" = pull_request ]; then BASE=$(git rev-parse HEAD^1); fi',
      ...gateCommands(prefix, survey, '"$GITHUB_STEP_SUMMARY"'),
    ]),
  ];
  return [
    `name: ${nameFor(prefix)}`,
    "on:",
    "  pull_request:",
    "    types: [opened, synchronize, reopened, edited, labeled, unlabeled]",
    "  merge_group:",
    "  push:",
    `    branches: [${branches}]`,
    "permissions:",
    "  contents: read",
    "  issues: read",
    "  pull-requests: read",
    "# An older run must not finish last, and stand for labels that have changed since.",
    "concurrency:",
    "  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}",
    "  cancel-in-progress: true",
    "jobs:",
    "  msdmd:",
    ...(prefix ? [`    name: ${nameFor(prefix)}`] : []),
    "    runs-on: ubuntu-latest",
    "    steps:",
    ...indented(6, steps),
  ];
}
