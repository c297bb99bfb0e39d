// Finds the values that must not be shown: in the environment, in the project's env files and on msdmd's command line.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decode } from "../../project/decode.js";
import type { Tree } from "../../project/tree.js";
import { Disk } from "../inputs/disk.js";
import { ignoredEntries } from "../inputs/local-files.js";

const SECRET_NAME =
  /SECRET|TOKEN|PASSW|PASSPHRASE|CREDENTIAL|PRIVATE|WEBHOOK|CONNECTION_?STRING|(?:KEYS?|_PWD|AUTH|AUTHORIZATION)$|(?:^|_)(?:KEY|PASS|PAT|PIN|DSN|JWT|COOKIE|SALT)(?:_|$)/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/g;
/** A flag, an assignment or a part of a query, with its value. */
const SECRET_ARGUMENT =
  /(?:^|[\s?&"'])-{0,2}([\w.-]*(?:token|passw(?:or)?d|secret|auth|(?:api|access|secret|private)[-_]?key))(?:=|(?<=(?:^|\s)--[\w.-]+) +(?!-))["']?([^\s"'&]+)/gi;
/** What an env file holds under any name is a secret if it looks drawn at random. */
const RANDOM = /(?=[a-z]{0,15}\d)(?=\d{0,15}[a-z])[a-z\d]{16}/i;
const ENV_FILE = /(?:^|\/)(?:\.env(?:rc|[.-][^/]+)?|[^/]+\.env|\.dev\.vars|\.flaskenv)$/;
/** Node's own parser takes a line of shell, as an .envrc has, for the start of the next name. */
const ASSIGNMENT =
  /^[ \t]*(?:export +)?([\w.-]+)[ \t]*(?:=|: )[ \t]*(?:'([^']*)'|"((?:\\.|[^"\\])*)"|(.*))/gm;
const TEMPLATE = /(?:example|sample|template|dist|defaults?)\b[^/]*$/;
const MOST_BYTES = 1024 * 1024;
/** To hide these would garble ordinary output, and protect nothing. */
const COMMON =
  /^(?:.{0,3}|[a-z]{0,5}|\d{0,5}|123456(?:78?)?|false|secret|password|postgres(?:ql)?|localhost|default|changeme|example|testing|development|production|staging|enabled|disabled|required|optional|undefined|bearer|private|public|\$\{?\w+\}?)$/is;

/** The name of each secret, by its value. */
export function knownSecrets(tree: Pick<Tree, "root" | "paths">): Map<string, string> {
  const secrets = new Map<string, string>();
  const add = (name: string, value: string): void => {
    // A variable such as GOOGLE_APPLICATION_CREDENTIALS names a file, whose path is in every stack trace beside it.
    if (!COMMON.test(value) && !(value.startsWith("/") && existsSync(value))) secrets.set(value, name);
  };
  const addWithin = (name: string, text: string): void => {
    for (const [, password] of text.matchAll(URL_PASSWORD))
      for (const each of withDecoded(password!)) add(name, each);
    for (const [, flag, value] of text.matchAll(SECRET_ARGUMENT)) add(name || flag!, value!);
  };
  addWithin("", process.argv.join(" "));
  for (const [name, value] of variablesInFiles(tree)) {
    if (SECRET_NAME.test(name) || (RANDOM.test(value) && !/\s|:\/\//.test(value))) add(name, value.trim());
    addWithin(name, value);
  }
  for (const [name, value = ""] of Object.entries(process.env)) {
    if (SECRET_NAME.test(name)) add(name, value.trim());
    addWithin(name, value);
  }
  return secrets;
}

function variablesInFiles({ root, paths }: Pick<Tree, "root" | "paths">): [string, string][] {
  const disk = new Disk(root, new Map());
  const ignored = ignoredEntries(root).flatMap((path) => [
    path,
    ...(disk.entriesOf(path) ?? []).map((name) => `${path}/${name}`),
  ]);
  return [...paths, ...ignored]
    .filter((path) => ENV_FILE.test(path) && !TEMPLATE.test(path))
    .flatMap((path) => [...textOf(join(root, path)).matchAll(ASSIGNMENT)])
    .map(([, name, single, double, bare]) => [
      name!,
      single ?? double?.replaceAll("\\n", "\n") ?? bare!.replace(/\s#.*/, ""),
    ]);
}

function textOf(file: string): string {
  try {
    const stats = statSync(file);
    // A virtual environment may be named .env, and a password manager may serve one through a pipe.
    if (!stats.isFile() || stats.size > MOST_BYTES) return "";
    return decode(readFileSync(file)).text.replace(/\r\n?/g, "\n");
  } catch {
    // No check could read it either.
    return "";
  }
}

function withDecoded(password: string): string[] {
  return [password, new URLSearchParams(`=${password.replace(/[+&]/g, encodeURIComponent)}`).get("")!];
}
