// The shell commands of a CI job that are the same on every service. They run at the top of the repository.
import { binFolders, quoted } from "../shell.js";
import type { Survey } from "../survey.js";

export const NEEDS_PACKAGE = "set MSDMD_PACKAGE in the job to the git URL or tarball of msdmd";

export function installCommands({ installsMsdmd, setups }: Survey): string[] {
  const ofMsdmd = `npm install --global --install-links "\${MSDMD_PACKAGE:?${NEEDS_PACKAGE}}"`;
  return [...(installsMsdmd ? [] : [ofMsdmd]), ...setups.flatMap((setup) => setup.installCommands)];
}

/** `BASE` is the commit to compare with, or empty where there is no request. `APPROVED` lists digests. */
export function gateCommands(prefix: string, { setups }: Survey, report: string): string[] {
  const bins = [...setups.flatMap(({ binFolder }) => binFolder ?? []), ...binFolders(prefix)];
  const tests = setups.flatMap(({ testCommand }) => testCommand ?? []);
  const command = tests.length > 1 ? `sh -c ${quoted(tests.join(" && "))}` : tests[0];
  return [
    `export PATH=${bins.map((folder) => `"$PWD"/${quoted(folder)}`).join(":")}:"$PATH"`,
    'if [ -n "$BASE" ]; then set -- --against "$BASE" --approve "${APPROVED:-}"; else set -- --all; fi',
    ...(prefix ? [`cd ${quoted(`./${prefix}`)}`] : []),
    `msdmd gate "$@" --root . --report markdown=${report}${command ? ` -- ${command}` : ""}`,
  ];
}

/** Indents commands to stand under a key of a YAML file. */
export function indented(width: number, lines: string[]): string[] {
  return lines.flatMap((line) => line.split("\n")).map((line) => " ".repeat(width) + line);
}
