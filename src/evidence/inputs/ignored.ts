// The files that count for no result, unless its check was seen to read them.
import { BASELINE_FILE } from "../../model/baseline.js";
import type { Config } from "../../model/config.js";
import { matcher } from "../../project/roles.js";

const DOCUMENTATION = [
  "**/*.{md,markdown,mdx,rst,adoc}",
  // A folder of documentation may also hold data that its examples open, such as a database.
  "{doc,docs,changelog.d,news}/**/*.{txt,html,css,png,jpg,jpeg,gif,svg,ico,webp,pdf,po,pot}",
  "{doc,docs}/{Makefile,make.bat,CNAME,docutils.conf,.*}",
  "**/{README,LICENSE,LICENCE,COPYING,NOTICE,AUTHORS,CHANGELOG,CHANGES,CODEOWNERS}{,.txt}",
  "{CITATION.cff,mkdocs.yml,.changeset,.mailmap,.all-contributorsrc}",
];
/** The settings of CI systems, bots, editors and git. No test runner reads them. */
const SERVICES = [
  "{.github,.gitlab,.circleci,.buildkite,.devcontainer,.vscode,.idea,.husky,Jenkinsfile}",
  "{.gitlab-ci,.travis,azure-pipelines,.readthedocs,.pre-commit-config,lefthook,codecov,.codecov}.{yml,yaml}",
  "{renovate.json,renovate.json5,.git-blame-ignore-revs}",
  "**/{.editorconfig,.gitignore,.prettierignore}",
];
/** A falsifier counts for the mutation verdict of its own contract. */
const OWN_FILES = [BASELINE_FILE, "msdmd.falsifiers"];

/** What `inputs.ignore` is where msdmd.json does not give it. */
export const DEFAULT_IGNORED = [...DOCUMENTATION, ...SERVICES, ...OWN_FILES];

export type IsIgnored = (path: string) => boolean;

export function ignoredBy({ inputs }: Config): IsIgnored {
  const matches = matcher(inputs.ignore ?? DEFAULT_IGNORED);
  // Globs start at the root, so a sibling package's files are matched by what follows the way up.
  return (path) => matches(path.replace(/^(?:\.\.\/)+/, ""));
}

/** A subprocess may well read the documentation, unseen, so for its check only the project's own word excuses that. */
export function ignoredForUnwatched({ inputs }: Config): IsIgnored {
  return matcher(inputs.ignore ?? OWN_FILES);
}
