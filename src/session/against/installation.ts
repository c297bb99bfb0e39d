// Finds changes to where msdmd comes from and how package.json starts it, since another program gives another verdict.
import { posix } from "node:path";
import { finding } from "../../audit/finding.js";
import { hashOfValue } from "../../evidence/hash.js";
import type { Finding } from "../../model/graph.js";
import type { ChangesSinceCommit } from "../../project/git/changed-files.js";

const LOCKFILE =
  /(?:^|\/)(?:(?:package-lock|npm-shrinkwrap)\.json|pnpm-(?:lock|workspace)\.yaml|(?:yarn|bun)\.lock)$/;
/** These can name another registry, or code that runs in every npm script. */
const INSTALLER_SETTINGS = /(?:^|\/)(?:\.(?:npmrc|yarnrc(?:\.yml)?|pnpmfile\.cjs)|bunfig\.toml)$/;
const REDIRECTING = /registry|node-options|script-shell|yarnPath|msdmd/i;
const OWN_COPY =
  /(?:^|\/)(?:node_modules|patches|vendor|\.yarn)\/(?:.*\/)?msdmd(?!\.(?:json|baseline|falsifiers))|(?:^|\/)msdmd[^/]*\.tgz$/;
const NAME = /(?<![\w.-])msdmd(?![\w.-])/;

export function installationChanges(changed: ChangesSinceCommit, prefix: string): Finding<string>[] {
  const candidates = changed.paths.flatMap((path) => {
    const partOf = readerFor(path);
    return partOf
      ? { path, was: partOf(changed.before(path) ?? ""), is: partOf(changed.now(path) ?? "") }
      : [];
  });
  const differing = candidates.filter(({ was, is }) => was !== is);
  return differing.map(({ path, is }) =>
    finding(
      "installation-changed",
      { id: path, file: posix.relative(`/${prefix}`, `/${path}`), line: 1 },
      "decides which msdmd runs or how it is started, and that part has changed",
      "see that it is a release that you trust, started as before",
      hashOfValue(is),
    ),
  );
}

function readerFor(path: string): ((text: string) => string) | undefined {
  if (OWN_COPY.test(path) || path.endsWith(".pnpmfile.cjs")) return (text) => text;
  if (posix.basename(path) === "package.json") return manifestPart;
  if (LOCKFILE.test(path)) return lockedPart;
  if (!INSTALLER_SETTINGS.test(path)) return undefined;
  return (text) =>
    text
      .split("\n")
      .filter((line) => REDIRECTING.test(line) && !/^\s*["']?[@#;]/.test(line))
      .join("\n");
}

/** Every value that names msdmd or stands under its name: a dependency, an override, a patch, a script or a `bin`. */
function manifestPart(text: string): string {
  const leaves = (value: unknown, path: string): string[] =>
    value instanceof Object
      ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path} ${key}`))
      : [`${path} ${String(value)}`];
  try {
    return leaves(JSON.parse(text), "")
      .filter((leaf) => NAME.test(leaf) && !/^ (?:description|keywords|homepage) /.test(leaf))
      .sort()
      .join("\n");
  } catch {
    return NAME.test(text) ? text : "";
  }
}

/** Each line that names msdmd, with the lines that are indented under it. */
function lockedPart(text: string): string {
  const kept: string[] = [];
  let depth = Infinity;
  for (const line of text.split("\n")) {
    const indent = line.search(/\S/);
    if (indent <= depth) depth = NAME.test(line) ? indent : Infinity;
    if (indent >= depth) kept.push(line.trim().replace(/,$/, ""));
  }
  return kept.join("\n");
}
