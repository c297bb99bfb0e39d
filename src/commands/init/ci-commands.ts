// The shell commands of a CI job, which are the same on every service. They run at the top of the repository.
import { binFolders, quoted, rootArgument } from "./shell.js";
import type { Lockfile, Survey } from "./survey.js";

const INSTALL: Record<Lockfile, string> = {
  "package-lock.json": "npm ci",
  "npm-shrinkwrap.json": "npm ci",
  "pnpm-lock.yaml": "corepack enable && pnpm install --frozen-lockfile",
  "yarn.lock": "corepack enable && yarn install --frozen-lockfile",
};

/** Ignored by git and by the audit, so that writing a report makes no result stale. */
export const REPORTS = ".msdmd/reports";

export function installCommands(prefix: string, { node, python, frameworks }: Survey): string[] {
  const packages = [
    ...(python?.requirements ?? []).map((file) => `--requirement ${quoted(prefix + file)}`),
    ...(python?.isPackage ? [`--editable ${quoted(`./${prefix}`)}`] : []),
    ...(frameworks.includes("pytest") ? ["pytest"] : []),
  ];
  const install = node?.lockfile ? INSTALL[node.lockfile] : "npm install";
  return [
    ...(node ? [node.folder ? `(cd ${quoted(`./${node.folder}`)} && ${install})` : install] : []),
    ...(node?.hasMsdmd
      ? []
      : [
          'npm install --global --install-links "${MSDMD_PACKAGE:?set this CI variable to the git URL or tarball of msdmd}"',
        ]),
    ...(packages.length > 0 ? [`python3 -m pip install ${packages.join(" ")}`] : []),
  ];
}

export function projectBins(prefix: string): string {
  return binFolders(prefix)
    .map((folder) => `"$PWD"/${quoted(folder)}`)
    .join(":");
}

/** `BASE` is the commit before the change: empty for a manual run, and all zeros for a branch's first push. */
export function auditCommands(prefix: string, reports: string[]): string[] {
  return [
    'case "$BASE" in *[!0]*) set -- --against "$BASE" ;; *) set -- ;; esac',
    msdmd('audit "$@"', prefix, [`json=${REPORTS}/audit.json`, ...reports]),
  ];
}

/** A run that executes nothing fails, and a project that has just adopted msdmd may declare nothing yet. */
export function runCommands(prefix: string, reports: string[]): string[] {
  return [
    `if [ "$(node -p "require('./${REPORTS}/audit.json').checks.length")" != 0 ]; then`,
    `  ${msdmd("run", prefix, reports)}`,
    "fi",
  ];
}

function msdmd(command: string, prefix: string, reports: string[]): string {
  const flags = reports.map((report) => `--report ${report}`);
  return ["msdmd", command, "--root", rootArgument(prefix), ...flags].join(" ");
}
