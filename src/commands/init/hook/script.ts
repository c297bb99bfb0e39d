// The hook script for a repository that uses no hook manager.
import { accessSync, constants, lstatSync, realpathSync } from "node:fs";
import { CONFIG_FILE } from "../../../project/root.js";
import { auditLine, auditsProject, binFolders, quoted, rootArgument } from "../shell.js";
import { create, extend, keep, linesOf, manual, type Step } from "../step.js";

const SIGNATURE = "# Written by `msdmd init`: refuses a commit that brings a new gap.";
export const AUDITS = "audits each commit";

export function plainStep(path: string, prefix: string, isPrivate: boolean): Step {
  const call = [
    `if adopted ${quoted(prefix + CONFIG_FILE)}; then`,
    `  run_msdmd ${binFolders(prefix).map(quoted).join(":")} audit --staged --root ${rootArgument(prefix)} || exit`,
    "fi",
  ];
  if (!lstatSync(path, { throwIfNoEntry: false }))
    return create(path, AUDITS, [...hookHead(isPrivate), ...call], true);
  const lines = linesOf(path) ?? [];
  if (auditsProject(lines, prefix))
    return isExecutable(path)
      ? keep(path, AUDITS)
      : manual(path, "git ignores this hook: make it executable");
  if (lines[1] === SIGNATURE) return extend(path, AUDITS, lines.length, call);
  return manual(path, "this hook is yours, and stays as it is; to audit each commit, add near its top", [
    `${auditLine(prefix)} || exit`,
  ]);
}

/** A hook that only this clone has may name this machine's copy of msdmd, as a last resort. */
function hookHead(isPrivate: boolean): string[] {
  const self = quoted(realpathSync(process.argv[1]!));
  return [
    "#!/bin/sh",
    SIGNATURE,
    "",
    "# A branch from before msdmd has nothing to audit.",
    "adopted() {",
    '  [ -e "$1" ] || git cat-file -e ":./$1" 2>/dev/null || git cat-file -e "HEAD:./$1" 2>/dev/null',
    "}",
    "",
    "run_msdmd() (",
    '  PATH="$1:$PATH"',
    "  shift",
    '  if command -v msdmd >/dev/null; then exec msdmd "$@"; fi',
    ...(isPrivate ? [`  if [ -f ${self} ]; then exec node ${self} "$@"; fi`] : []),
    '  echo "pre-commit: msdmd is neither in node_modules/.bin nor on PATH; install it" >&2',
    "  exit 2",
    ")",
    "",
  ];
}

export function namesOwnCopy(lines: string[]): boolean {
  return lines.includes(SIGNATURE) && lines.some((line) => line.includes("exec node "));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
