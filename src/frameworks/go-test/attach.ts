// Has every `go test` under a command hand its test binaries to child/main.ts, through the -exec flag.
// The flag stays out of the variable GOFLAGS, which many a Makefile passes on to `go build`, where it is no flag.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const CHILD = fileURLToPath(new URL("./child/go-test.cjs", import.meta.url));

/** `go run` honours -exec too, and what it builds is no test. Each package that was built is noted. */
const EXEC = `#!/bin/sh
case "$1" in *.test) pwd -P >>"$MSDMD_RIDE/go-built"; exec "$MSDMD_GO_NODE" "$MSDMD_GO_CHILD" "$@" ;; esac
exec "$@"
`;

/** The variable GOFLAGS overrules Go's file of settings, so where it is set the flag is added at the last moment. */
const STAND_IN = `#!/bin/sh
[ -z "$GOFLAGS" ] || export GOFLAGS="$GOFLAGS $MSDMD_GO_FLAG"
PATH="\${PATH%%"\${0%/*}:"*}\${PATH#*"\${0%/*}:"}"
exec go "$@"
`;

export interface GoSettings {
  GOFLAGS: string;
  /** The file that `go env -w` writes. */
  GOENV: string;
}

/** The flag's path is part of the key of cached results, and differs for every run, so none of those is ever used. */
export function attachToGo(env: NodeJS.ProcessEnv, { GOFLAGS, GOENV }: GoSettings): NodeJS.ProcessEnv {
  const folder = join(env["MSDMD_RIDE"]!, "go");
  // Another module of the same project has attached already.
  if (existsSync(folder)) return env;
  const flag = `"-exec='${folder}/msdmd-exec'"`;
  const settings = existsSync(GOENV) ? readFileSync(GOENV, "utf8") : "";
  mkdirSync(folder);
  writeFileSync(join(folder, "msdmd-exec"), EXEC, { mode: 0o755 });
  writeFileSync(join(folder, "go"), STAND_IN, { mode: 0o755 });
  writeFileSync(join(folder, "env"), `${settings}\nGOFLAGS=${GOFLAGS} ${flag}\n`);
  return {
    ...env,
    PATH: `${folder}${delimiter}${env["PATH"]}`,
    GOENV: join(folder, "env"),
    MSDMD_GO_OWN_SETTINGS: GOENV || "off",
    MSDMD_GO_FLAG: flag,
    MSDMD_GO_NODE: process.execPath,
    MSDMD_GO_CHILD: CHILD,
  };
}
