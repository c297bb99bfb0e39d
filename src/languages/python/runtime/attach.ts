// Puts msdmd's plug-ins into every Python that starts under a command, through child/python/riding/sitecustomize.py.
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isExecutable } from "../../../executor/environment.js";
import type { RunContext } from "../../../executor/job.js";
import { CHILD_FOLDER } from "./installation.js";

// === CONTRACTS ===
// id: python_ride_keeps_users_start_up
//   given: a command whose Python has a sitecustomize of the user's own
//   then: that file still runs, and the command's checks are recorded
//   class: correctness
//
// id: python_shared_module_counts_for_each_importer
//   given: one runner's process, in which two test files import a module that loads only once
//   then: an edit to it makes both files' results stale, and not those of a third
//   class: evidence
//
// id: ride_follows_tox_and_nox
//   given: `msdmd run -- tox` or `-- nox`, with settings that set PYTHONPATH and pass none of msdmd's variables on
//   then: each environment's result is recorded under that environment's name
//   class: evidence
// === END CONTRACTS ===

const START_UP_FOLDER = `${CHILD_FOLDER}/riding`;
const PROGRAMS = ["python", "python3", "pytest", "py.test", "coverage", "django-admin"];

/** Restores what a line such as `PYTHONPATH=src pytest` takes away, and gives way to the real program. */
const STAND_IN = `#!/bin/sh
case ":$PYTHONPATH:" in
  *":$MSDMD_PYTHON_START_UP:"*) ;;
  *) [ -z "$MSDMD_RIDE" ] || export PYTHONPATH="$MSDMD_PYTHON_START_UP\${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
PATH=":$PATH:"
while :; do
  case $PATH in
    *":\${0%/*}:"*) PATH="\${PATH%%":\${0%/*}:"*}:\${PATH#*":\${0%/*}:"}" ;;
    *) break ;;
  esac
done
PATH=\${PATH#:} PATH=\${PATH%:}
exec "\${0##*/}" "$@"
`;

export function withPlugIns(env: NodeJS.ProcessEnv, { root, scratch }: RunContext): NodeJS.ProcessEnv {
  const standIns = join(scratch, "python-programs");
  if (env["PATH"]?.startsWith(standIns)) return env;
  // They are written once: a batch that started through one while it was being rewritten would run an empty script.
  const isNew = mkdirSync(standIns, { recursive: true }) !== undefined;
  for (const name of PROGRAMS.filter((each) => isNew && isExecutable(each, root, env)))
    writeFileSync(join(standIns, name), STAND_IN, { mode: 0o755 });
  return {
    ...env,
    MSDMD_PYTHON_START_UP: START_UP_FOLDER,
    PYTHONPATH: searchPath(START_UP_FOLDER, env["PYTHONPATH"]),
    PATH: searchPath(standIns, env["PATH"]),
  };
}

function searchPath(...folders: (string | undefined)[]): string {
  return folders.filter(Boolean).join(delimiter);
}
