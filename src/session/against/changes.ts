// The user's job: make sure that a change did not reach green by promising or checking less.
import { checkDifferences } from "../../audit/against/checks.js";
import { contractDifferences, liveById, rewordedContracts } from "../../audit/against/contracts.js";
import { type Differences, noDifferences } from "../../audit/against/differences.js";
import { falsifierDifferences } from "../../audit/against/falsifiers.js";
import { Evidence } from "../../evidence/evidence.js";
import { readLedger } from "../../evidence/receipts/store.js";
import type { Comparison, Rewording } from "../../model/reports/audit.js";
import type { Baseline } from "../../model/baseline.js";
import type { Finding } from "../../model/graph.js";
import { UsageError } from "../../model/usage-error.js";
import { forkPoint } from "../../project/git/fork-point.js";
import { requireRepository } from "../../project/git/repository.js";
import { commitTree } from "../../project/git/trees.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { Tree } from "../../project/tree.js";
import { openFactsCache } from "../reading/facts-cache.js";
import { type Project, readProject } from "../reading/project.js";
import { readBaseline } from "../stored-baseline.js";
import { baselineDifferences } from "./baseline.js";
import { resultsAtCommit } from "./commit-results.js";
import { hiddenChecks } from "./hidden-checks.js";
import { rungChanges } from "./rungs.js";
import { settingDifferences } from "./settings.js";
import { applyWaivers } from "./waivers.js";

// === CONTRACTS ===
// id: weakening_needs_a_reason
//   given: a change that grows or deletes the baseline, removes or deprecates a live contract, or hides a check
//   then: audit --against fails, unless a waiver gives the reason
//   class: evidence
//
// id: weakening_never_passes_in_silence
//   given: a change that drops or repoints a check, removes or edits a falsifier, or loosens a setting
//   then: audit --against refuses it, or lists it for the reviewer
//   class: evidence
// === END CONTRACTS ===

export interface ChangesSince {
  against: Comparison;
  violations: Finding<string>[];
  reworded: Rewording[];
}

export async function changesSince(ref: string, now: Project, isStaged: boolean): Promise<ChangesSince> {
  const repository = requireRepository(now.root, "--against");
  const commit = forkPoint(repository, ref);
  const { before, baseline } = await readEarlier(commitTree(repository, now.root, commit), ref);
  const { contracts } = before.graph;
  const { refused, listed, facts } = await differencesOf(before, baseline, now);
  const { violations, waived, used } = applyWaivers(
    refused,
    before.config.waivers.changes,
    now.config.waivers.changes,
  );
  // Receipts are judged by the files on disk, so they say nothing of what is only staged.
  const ledger = isStaged ? undefined : readLedger(now.root);
  const hasReceipts = ledger && ledger.receipts.length > 0;
  const rungs = rungChanges(
    {
      project: before,
      results: hasReceipts ? resultsAtCommit(repository, commit, before, now.tree, ledger) : undefined,
    },
    { project: now, results: hasReceipts ? new Evidence(now).latestResults(ledger) : undefined },
  );
  const shownAsWaived = new Set([...used].map((key) => `waivers.changes.${key}`));
  return {
    against: {
      ref,
      commit,
      contracts: liveById(contracts).size,
      hadBaseline: !!baseline,
      waived,
      listed: listed.filter(({ id }) => !shownAsWaived.has(id)),
      changes: [...facts, ...rungs.facts],
      unknownRungs: rungs.unknown,
    },
    violations,
    reworded: rewordedContracts(contracts, now.graph.contracts),
  };
}

/** `baseline` is the earlier commit's. The change that adopts msdmd has no baseline or settings to loosen. */
export async function differencesOf(
  before: Project,
  baseline: Baseline | undefined,
  now: Project,
): Promise<Differences> {
  const { contracts, checks } = before.graph;
  const hadAdopted =
    baseline || contracts.length + checks.length > 0 || before.tree.paths.includes(CONFIG_FILE);
  const ofChecks = checkDifferences(before, now);
  const parts = [
    contractDifferences(contracts, now.graph.contracts),
    ofChecks,
    falsifierDifferences(before.falsifiers, now.falsifiers, liveById(now.graph.contracts).keys()),
    ...(hadAdopted
      ? [
          await baselineDifferences(before, baseline, now, ofChecks.formerIds),
          { ...noDifferences(), refused: await hiddenChecks(before, now) },
          settingDifferences(before.config, now),
        ]
      : []),
  ];
  return {
    refused: parts.flatMap(({ refused }) => refused),
    listed: parts.flatMap(({ listed }) => listed),
    facts: parts.flatMap(({ facts }) => facts),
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
