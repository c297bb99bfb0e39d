// Picks the contracts that `msdmd mutate` is asked about.
import { type Declaration, isDeprecated, provenBy } from "../../model/declaration.js";
import { type Shard, shardOf } from "../../model/shard.js";
import { UsageError } from "../../model/usage-error.js";
import { falsifierFileOf } from "../../mutation/falsifiers/names.js";
import { forkPoint } from "../../project/git/fork-point.js";
import { requireRepository } from "../../project/git/repository.js";
import type { Project } from "../../session/reading/project.js";
import { declarationsNamed } from "../../session/selection.js";

export interface ContractSelection {
  /** Contract ids, check ids, files and folders. Default: every contract. */
  select?: string[] | undefined;
  /** Only contracts whose module, checks, falsifiers or falsified files differ from where this history left that commit's. */
  since?: string | undefined;
  shard?: Shard | undefined;
}

export function selectContracts(
  { root, graph, falsifiers }: Project,
  { select = [], since, shard }: ContractSelection,
): Declaration[] {
  const { contracts, checks } = graph;
  const concerning = (isWanted: (entry: Declaration) => boolean): ((contract: Declaration) => boolean) => {
    const proven = new Set(checks.filter(isWanted).flatMap(provenBy));
    return (contract) => isWanted(contract) || proven.has(contract.id);
  };
  const named = new Set(
    select.flatMap((selector) => declarationsNamed(selector, root, [...contracts, ...checks])),
  );
  const chosen = contracts.filter(concerning((entry) => select.length === 0 || named.has(entry)));
  const live = chosen.filter((contract) => !isDeprecated(contract));
  if (live.length === 0)
    throw new UsageError(
      `there is no contract to mutate${chosen.length > 0 ? ", only deprecated ones" : ""}`,
    );
  const changed = since === undefined ? undefined : changedSince(root, since);
  const hasChanged = ({ file }: { file: string }): boolean => changed?.has(file) ?? true;
  const isTouched = concerning(hasChanged);
  const hasTouchedFalsifier = ({ id }: Declaration): boolean =>
    [
      { file: falsifierFileOf(id) },
      ...(falsifiers.get(id) ?? []).flatMap((each) => [each, ...each.edits]),
    ].some(hasChanged);
  return shardOf(live, shard, ({ id }) => id).filter((each) => isTouched(each) || hasTouchedFalsifier(each));
}

/** Committed, staged, edited or new. */
function changedSince(root: string, ref: string): Set<string> {
  const repository = requireRepository(root, "--since");
  let commit: string;
  try {
    commit = forkPoint(repository, ref);
  } catch (error) {
    throw error instanceof UsageError
      ? new UsageError(error.message.replace(/^--against/, "--since"))
      : error;
  }
  const { read, prefix } = repository;
  const listing =
    read(["diff", "--name-only", "--no-renames", "-z", commit, "--"]) +
    read(["ls-files", "-z", "--others", "--exclude-standard"]);
  return new Set(
    listing.split("\0").flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : [])),
  );
}
