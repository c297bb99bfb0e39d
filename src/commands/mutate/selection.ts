// Picks the contracts that `msdmd mutate` is asked about.
import { posix } from "node:path";
import { Evidence } from "../../evidence/evidence.js";
import { type Declaration, isDeprecated, provenBy } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import { type Shard, shardOf } from "../../model/shard.js";
import { UsageError } from "../../model/usage-error.js";
import { falsifierFileOf } from "../../mutation/falsifiers/names.js";
import { once } from "../../mutation/once.js";
import { checksByContract, Neighbourhood } from "../../mutation/verifying/neighbours.js";
import { forkPoint } from "../../project/git/fork-point.js";
import { requireRepository } from "../../project/git/repository.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { Project } from "../../session/reading/project.js";
import { declarationsNamed } from "../../session/selection.js";

export interface ContractSelection {
  /** Contract ids, check ids, files and folders. Default: every contract. */
  select?: string[] | undefined;
  /** Only contracts whose verdict may depend on a file that differs from where this history left that commit's. */
  since?: string | undefined;
  shard?: Shard | undefined;
}

export function selectContracts(
  project: Project,
  { select = [], since, shard }: ContractSelection,
): Declaration[] {
  const { root } = project;
  const { contracts, checks } = project.graph;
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
  const dealt = shardOf(live, shard, ({ id }) => id);
  return since === undefined ? dealt : dealt.filter(affectedBy(changedSince(root, since), project));
}

/**
 * A verdict rests on the contract's declaration, its falsifiers, the files that they edit, and all that its checks and
 * their neighbours depend on. Only a fresh result says what a check depends on, so without one any change may matter.
 */
function affectedBy(changed: string[], project: Project): (contract: Declaration) => boolean {
  const { graph, falsifiers, config } = project;
  // Nobody sees what a build reads.
  if (changed.length === 0 || config.mutation.build !== undefined) return () => changed.length > 0;
  const [latest, paths] = [new Evidence(project).latestResults(), new Set(changed)];
  const isAffected = once((check: Check) => paths.has(check.file) || latest.isAffectedBy(check, changed));
  const checksOf = checksByContract(graph.checks);
  const neighbourhood = new Neighbourhood(graph.contracts, checksOf);
  const fileOf = new Map(graph.contracts.map(({ id, file }) => [id, file]));
  return (contract) => {
    const own = falsifiers.get(contract.id) ?? [];
    const edited = own.flatMap(({ edits }) => edits.map(({ file }) => file));
    const { restsOn } = neighbourhood.of(contract, { also: [] }, edited);
    const ids = [contract.id, ...restsOn];
    const files = [
      CONFIG_FILE,
      falsifierFileOf(contract.id),
      ...edited,
      ...ids.flatMap((id) => fileOf.get(id) ?? []),
    ];
    return files.some((file) => paths.has(file)) || ids.flatMap(checksOf).some(isAffected);
  };
}

/** Committed, staged, edited or new, in the whole repository. The paths are from the root. */
function changedSince(root: string, ref: string): string[] {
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
  return listing.split("\0").flatMap((path) => (path ? posix.relative(`/${prefix}`, `/${path}`) : []));
}
