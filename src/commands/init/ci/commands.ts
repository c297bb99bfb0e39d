// The shell commands of a CI job, which are the same on every service. They run at the top of the repository.
import { binFolders, quoted, rootArgument } from "../shell.js";
import type { Survey } from "../survey.js";

/** Ignored by git and by the audit, so that writing a report makes no result stale. */
export const REPORTS = ".msdmd/reports";

/** The formats that a service publishes, each with its files' extension. */
export type ReportFormats = Record<string, string>;

export function installCommands({ installsMsdmd, setups }: Survey): string[] {
  const ofMsdmd =
    'npm install --global --install-links "${MSDMD_PACKAGE:?set this CI variable to the git URL or tarball of msdmd}"';
  return [...(installsMsdmd ? [] : [ofMsdmd]), ...setups.flatMap((setup) => setup.installCommands)];
}

export function projectBins(prefix: string): string {
  return binFolders(prefix)
    .map((folder) => `"$PWD"/${quoted(folder)}`)
    .join(":");
}

/** `BASE` is the commit before the change: empty for a manual run, and all zeros for a branch's first push. */
export const CHOOSE_BASE = 'case "$BASE" in *[!0]*) set -- --against "$BASE" ;; *) set -- ;; esac';

export function auditCommand(prefix: string, formats: ReportFormats): string {
  return `msdmd audit "$@" --root ${rootArgument(prefix)} ${reportFlags("audit", { json: "json", ...formats })}`;
}

/** Once the checks have left receipts, the same audit can also say which rungs rose or fell. Its verdict is known. */
export function summaryCommand(prefix: string): string {
  return `GITHUB_ACTIONS='' msdmd audit "$@" --root ${rootArgument(prefix)} ${reportFlags("audit", { markdown: "md" })} >/dev/null || true`;
}

/**
 * They set `failed`, and go on. A run that executes nothing fails, so each is left out until there is a check for it:
 * a project that has just adopted msdmd may declare none.
 */
export function runCommands(prefix: string, { setups }: Survey, formats: ReportFormats): string[] {
  const tested = setups.filter(({ testCommand }) => testCommand !== undefined);
  const whereAny = (checks: string, command: string): string[] => [
    `if [ "$(node -p "require('./${REPORTS}/audit.json').${checks}.length")" != 0 ]; then`,
    `  ${command} || failed=$?`,
    "fi",
  ];
  return [
    ...tested.flatMap(({ testCommand, extensions }, at) => {
      const name = tested.length > 1 ? `tests-${at + 1}` : "tests";
      const command = (top: string): string =>
        `msdmd run --root . ${reportFlags(name, formats, top)} -- ${testCommand}`;
      return whereAny(
        `checks.filter((each) => /[.](${extensions.join("|")})\\$/.test(each.file))`,
        prefix ? `(cd ${quoted(`./${prefix}`)} && ${command('"$OLDPWD"/')})` : command(""),
      );
    }),
    ...whereAny(
      "checks",
      `msdmd run${tested.length > 0 ? " --changed" : ""} --root ${rootArgument(prefix)} ${reportFlags("run", formats)}`,
    ),
  ];
}

function reportFlags(name: string, formats: ReportFormats, top = ""): string {
  return Object.entries(formats)
    .map(([format, extension]) => `--report ${format}=${top}${REPORTS}/${name}.${extension}`)
    .join(" ");
}
