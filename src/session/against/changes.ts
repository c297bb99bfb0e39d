// The user's job: make sure that a change did not reach green by promising or checking less.
import { rewordedContracts, withdrawnContracts } from "../../audit/against/contracts.js";
import { baselineGrowth } from "../../audit/against/growth.js";
import type { Comparison, Rewording } from "../../model/audit-report.js";
import type { Baseline } from "../../model/baseline.js";
import { isDeprecated } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { UsageError } from "../../model/usage-error.js";
import { forkPoint } from "../../project/git/fork-point.js";
import { requireRepository } from "../../project/git/repository.js";
import { commitTree } from "../../project/git/trees.js";
import { matcher } from "../../project/roles.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { Tree } from "../../project/tree.js";
import { hiddenChecks } from "./hidden-checks.js";
import { openFactsCache } from "../reading/facts-cache.js";
import { type Project, readProject } from "../reading/project.js";
import { readBaseline } from "../stored-baseline.js";

// === CONTRACTS ===
// id: weakening_needs_a_reason
//   given: a change that grows or deletes the baseline, removes or deprecates a live contract, or hides a check
//   then: audit --against fails, unless a waiver gives the reason
//   class: evidence
// === END CONTRACTS ===

export interface Changes {
  against: Comparison;
  violations: Finding<string>[];
  reworded: Rewording[];
}

export async function changesSince(ref: string, now: Project): Promise<Changes> {
  const repository = requireRepository(now.root, "--against");
  const commit = forkPoint(repository, ref);
  const { before, baseline } = await readEarlier(commitTree(repository, now.root, commit), ref);
  const { contracts, checks } = before.graph;
  const hadAdopted =
    baseline || contracts.length + checks.length > 0 || before.tree.paths.includes(CONFIG_FILE);
  const weakenings = [
    ...withdrawnContracts(contracts, now.graph.contracts),
    ...(baseline ? baselineGrowth(baseline, readBaseline(now.tree, "refuse"), now.graph.checks) : []),
    ...(hadAdopted ? await hiddenChecks(before, now) : []),
  ];
  const reasonFor = waiverFinder(before.config.waivers.changes, now.config.waivers.changes);
  const violations: Finding<string>[] = [];
  const waived: Comparison["waived"] = [];
  for (const each of weakenings) {
    const reason = reasonFor(each);
    const waiver = `{"waivers": {"changes": {${JSON.stringify(each.id)}: "…"}}}`;
    if (reason !== undefined) waived.push({ ...each, reason });
    else
      violations.push({ ...each, remedy: `${each.remedy}, or give the reason in ${CONFIG_FILE}: ${waiver}` });
  }
  const live = contracts.filter((contract) => !isDeprecated(contract)).length;
  return {
    against: { ref, commit, contracts: live, hadBaseline: !!baseline, waived },
    violations,
    reworded: rewordedContracts(contracts, now.graph.contracts),
  };
}

async function readEarlier(
  tree: Tree,
  ref: string,
): Promise<{ before: Project; baseline: Baseline | undefined }> {
  try {
    return {
      before: await readProject(tree, openFactsCache(tree.root, "commit")),
      baseline: readBaseline(tree, "merge"),
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`--against: at ${ref}, ${error.message}; compare with a commit that msdmd can read`);
  }
}

type Waivers = Record<string, string>;

/**
 * A waiver names one change by its id, or many by their file, folder or glob. The second kind counts only in the
 * change that brings it, or one waiver for the baseline would let it grow for ever.
 */
function waiverFinder(before: Waivers, now: Waivers): (change: Finding<string>) => string | undefined {
  const reasoned = new Map(Object.entries(now).filter(([, reason]) => isReason(reason)));
  const broad = [...reasoned]
    .filter(([key, reason]) => key.trim() !== "" && before[key] !== reason)
    .map(([key, reason]) => ({ key, covers: matcher([key]), reason }));
  return ({ id, file }) =>
    (id === file ? undefined : reasoned.get(id)) ??
    broad.find(({ key, covers }) => key === file || covers(file))?.reason;
}

function isReason(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text) && !/^\W*(?:hm+|todo|tbd|fixme|n\/a|none|reason)\W*$/i.test(text);
}
