// The environment variables that count for a result: all but those that differ from one start to the next.
import { realpathSync } from "node:fs";
import { delimiter } from "node:path";

const VOLATILE = [
  // Shells, terminals and desktops.
  "_|SHLVL|(?:OLD)?PWD|PS\\d|WINDOWID|STY|GPG_TTY|HOSTNAME|SECURITYSESSIONID|DBUS_SESSION_BUS_ADDRESS",
  "INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID|\\w+_(?:SESSION|WINDOW|PANE)(?:_ID|_KEY)?",
  "(?:SSH|TMUX|VSCODE|GNOME_TERMINAL|KITTY|FNM|XPC)\\w*",
  // What npm, pnpm, git and hook managers add to the commands that they start.
  "npm_\\w+|PNPM_\\w+|INIT_CWD|NODE|COLOR|EDITOR|GIT_(?:(?:AUTHOR|COMMITTER|REFLOG)_\\w+|EDITOR|EXEC_PATH|INDEX_FILE|PREFIX|DIR)|PRE_COMMIT\\w*",
  // A CI system's account of one job.
  "(?:GITHUB|RUNNER|ACTIONS|CI|GITLAB|BUILDKITE|CIRCLE)_\\w+",
  "MSDMD_\\w+",
].join("|");
const IS_VOLATILE = new RegExp(`^(?:${VOLATILE})$`);
/** These are added to PATH by a package manager or by git, and lead to what counts anyway. */
const ADDED_FOLDER = /\/(?:node_modules\/\.bin|node-gyp-bin|git-core)$/;

export function lastingVariables(): string[] {
  return Object.keys(process.env)
    .filter((name) => !IS_VOLATILE.test(name))
    .sort();
}

/** A volatile variable counts for a check whose code names it, as in `env.NAME` or `"NAME"`. */
export function volatileVariablesIn(text: string): string[] {
  const names = [...text.matchAll(/(?:env\.|["'`])([A-Z][A-Z\d_]+|npm_\w+)\b/g)].map(([, name]) => name!);
  return [...new Set(names)].filter((name) => IS_VOLATILE.test(name));
}

export function valueOfVariable(name: string): string | null {
  const value = process.env[name] ?? null;
  if (name !== "PATH" || value === null) return value;
  // A version manager gives each shell a link of its own to the same folder.
  const folders = value.split(delimiter).filter((folder) => !ADDED_FOLDER.test(folder));
  return [...new Set(folders.flatMap(realFolder))].join(delimiter);
}

function realFolder(folder: string): string[] {
  try {
    return [realpathSync.native(folder)];
  } catch {
    return [];
  }
}
