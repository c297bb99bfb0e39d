// Picks the checks that a command's ids, paths and classes name.
import { relative, resolve } from "node:path";
import { isUnder } from "../model/paths/folders.js";
import { type Declaration, listOf, provenBy } from "../model/declaration.js";
import type { Check } from "../model/graph.js";
import { didYouMean } from "../model/lists/nearest.js";
import { UsageError } from "../model/usage-error.js";
import type { Project } from "./reading/project.js";

/** A check is named by its id, by a contract that it proves, or by the file or folder that declares either. */
export function selectChecks({ root, graph }: Project, selectors: string[], classes: string[]): Check[] {
  const { contracts, checks } = graph;
  const named = new Set(
    selectors.flatMap((selector) => declarationsNamed(selector, root, [...contracts, ...checks])),
  );
  const provesAny = (check: Check, ids: Set<string>): boolean => provenBy(check).some((id) => ids.has(id));
  const namedIds = new Set(contracts.filter((contract) => named.has(contract)).map(({ id }) => id));
  const classIds = new Set(classes.flatMap((name) => contractsOfClass(name, contracts)).map(({ id }) => id));
  return checks
    .filter((check) => selectors.length === 0 || named.has(check) || provesAny(check, namedIds))
    .filter((check) => classes.length === 0 || provesAny(check, classIds));
}

/** A path counts from the working directory, else from the root. Naming nothing is a mistake, never an empty success. */
export function declarationsNamed<Entry extends Declaration>(
  selector: string,
  root: string,
  entries: Entry[],
): Entry[] {
  const under = (path: string): Entry[] => entries.filter(({ file }) => isUnder(file, path));
  const matches = [
    entries.filter(({ id }) => id === selector),
    under(relative(root, resolve(selector))),
    under(relative(root, resolve(root, selector))),
  ].find((found) => found.length > 0);
  if (matches) return matches;
  throw new UsageError(
    `"${selector}" is not an id, nor a path with declarations${didYouMean(
      selector,
      entries.flatMap(({ id, file }) => [id, file]),
    )}`,
  );
}

function contractsOfClass(name: string, contracts: Declaration[]): Declaration[] {
  const classesOf = ({ fields }: Declaration): string[] => listOf(fields["class"] || "unclassified");
  const matches = contracts.filter((contract) => classesOf(contract).includes(name));
  if (matches.length === 0)
    throw new UsageError(
      `no contract has the class "${name}"${didYouMean(name, contracts.flatMap(classesOf))}`,
    );
  return matches;
}
