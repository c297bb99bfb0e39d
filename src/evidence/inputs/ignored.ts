// The files that count for no result, unless its check was seen to read them.
import { BASELINE_FILE } from "../../model/baseline.js";
import type { Config } from "../../model/config.js";
import { matcher } from "../../project/roles.js";

const DOCUMENTATION = [
  "**/*.{md,markdown,mdx,rst,adoc}",
  "doc",
  "docs",
  "**/{README,LICENSE,LICENCE,COPYING,NOTICE,AUTHORS,CHANGELOG,CHANGES}{,.txt}",
];
/** A falsifier counts for the mutation verdict of its own contract. */
const OWN_FILES = [BASELINE_FILE, "msdmd.falsifiers"];

/** What `inputs.ignore` is where msdmd.json does not give it. */
export const DEFAULT_IGNORED = [...DOCUMENTATION, ...OWN_FILES];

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
