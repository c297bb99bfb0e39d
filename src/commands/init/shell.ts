// Spells the shell that hooks and CI jobs run. It never uses npx, which would fetch a missing package unasked.
import { posix } from "node:path";

export function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The project's root as a command-line argument, from the top of the repository. */
export function rootArgument(prefix: string): string {
  return quoted(prefix === "" ? "." : prefix.replace(/^-/, "./-").slice(0, -1));
}

/** Where a project's own msdmd may be, nearest first, from the top of the repository. */
export function binFolders(prefix: string): string[] {
  const own = `${prefix}node_modules/.bin`;
  return prefix === "" ? [own] : [own, ...binFolders(prefix.replace(/[^/]+\/$/, ""))];
}

/** One line that runs the project's msdmd, else the one on PATH. */
export function auditLine(prefix: string): string {
  return `${pathFor(prefix)} ${auditCommand(prefix)}`;
}

/** For a file that the repository shares: a contributor who lacks msdmd is told so, and CI judges the commit. */
export function sharedAuditLine(prefix: string): string {
  const note = "echo msdmd is not installed, so this commit is not audited >&2";
  return `${pathFor(prefix)}; if command -v msdmd >/dev/null; then ${auditCommand(prefix)}; else ${note}; fi`;
}

function pathFor(prefix: string): string {
  return `PATH=${binFolders(prefix).map(quoted).join(":")}:"$PATH"`;
}

function auditCommand(prefix: string): string {
  return `msdmd audit --staged --root ${rootArgument(prefix)}`;
}

/** Whether a hook, or a hook manager's configuration, audits this project already. */
export function auditsProject(lines: string[], prefix: string): boolean {
  return lines.some((line) => {
    if (!/^(?!\s*#).*msdmd\b.*\baudit\b.*--staged/.test(line)) return false;
    const word = /--root[ =]((?:'[^']*'|"[^"]*"|\\.|[^\s'";])+)/.exec(line)?.[1] ?? ".";
    return posix.normalize(`${word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3")}/`) === (prefix || "./");
  });
}

/** Names a hook or a job, so that two projects in one repository each get their own. */
export function nameFor(prefix: string): string {
  return `msdmd-${prefix}`.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/-$/, "");
}
