// The user's job: make sure that a change did not reach green by promising or checking less.
import { posix } from "node:path";
import { checkDifferences } from "../../audit/against/checks.js";
import { contractDifferences, liveById, rewordedContracts } from "../../audit/against/contracts.js";
import { type Differences, noDifferences } from "../../audit/against/differences.js";
import { falsifierDifferences } from "../../audit/against/falsifiers.js";
import { recordedBreaks } from "../../audit/against/recorded-breaks.js";
import { finding } from "../../audit/finding.js";
import { Evidence } from "../../evidence/evidence.js";
import { readLedger } from "../../evidence/receipts/store.js";
import { languageOf } from "../../languages/index.js";
import type { Comparison, Rewording } from "../../model/reports/audit.js";
import type { Baseline } from "../../model/baseline.js";
import type { Finding } from "../../model/graph.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { Project } from "../reading/project.js";
import { type Base, openBase, withTexts } from "./base.js";
import { baselineDifferences } from "./baseline.js";
import { resultsAtCommit } from "./commit-results.js";
import { hiddenChecks } from "./hidden-checks.js";
import { installationChanges } from "./installation.js";
import { jobChanges } from "./jobs.js";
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
  const base = await openBase(ref, now.root, isStaged);
  const { repository, commit, project: before, baseline } = base;
  const { contracts } = before.graph;
  const { refused, listed, facts } = await differencesFrom(base, now);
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

/** All that the comparison finds, in the project and around it, before any waiver. */
export async function differencesFrom(base: Base, now: Project): Promise<Differences> {
  const { project: before, baseline, changed, repository, commit } = base;
  const found = await differencesOf(before, baseline, now);
  found.listed.push(...(await jobChanges(changed, repository, commit)));
  if (hadAdopted(before, baseline)) found.listed.push(...installationChanges(changed, repository.prefix));
  else found.refused.push(...movedProjects(base));
  return found;
}

/** `baseline` is the earlier commit's. The change that adopts msdmd has no baseline or settings to loosen. */
export async function differencesOf(
  before: Project,
  baseline: Baseline | undefined,
  now: Project,
): Promise<Differences> {
  const ofChecks = checkDifferences(withTexts(before), withTexts(now));
  const live = [...liveById(now.graph.contracts).keys()];
  const parts = [
    contractDifferences(before.graph.contracts, now.graph.contracts),
    ofChecks,
    falsifierDifferences(before.falsifiers, now.falsifiers, live),
    { ...noDifferences(), refused: breaksIn(before, now, live) },
    ...(hadAdopted(before, baseline)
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

function hadAdopted({ graph, tree }: Project, baseline: Baseline | undefined): boolean {
  return !!baseline || graph.contracts.length + graph.checks.length > 0 || tree.paths.includes(CONFIG_FILE);
}

/** A project that has moved within its repository has nothing in its folder to be compared with. */
function movedProjects({ changed, repository }: Base): Finding<string>[] {
  return changed.paths
    .filter((path) => posix.basename(path) === CONFIG_FILE && changed.now(path) === undefined)
    .map((path) =>
      finding(
        "project-moved",
        { id: path, file: posix.relative(`/${repository.prefix}`, `/${path}`), line: 1 },
        "is gone, and this folder had no project, so its promises are compared with nothing",
        "move the project in a change of its own",
      ),
    );
}

function breaksIn(before: Project, now: Project, live: string[]): Finding<string>[] {
  const falsifiers = live.flatMap((id) => before.falsifiers.get(id) ?? []);
  const [earlier, today] = [new EditableFiles(before), new EditableFiles(now)];
  before.tree.prefetch?.([...new Set(falsifiers.flatMap(({ edits }) => edits.map(({ file }) => file)))]);
  const homesOf = (file: string): string[] => {
    if (today.read(file)) return [file];
    const existed = new Set(before.tree.paths);
    return now.tree.paths.filter(
      (path) => !existed.has(path) && languageOf(path) === languageOf(file) && !today.whyProtected(path),
    );
  };
  return recordedBreaks(falsifiers, {
    before: (file) => earlier.read(file)?.text,
    now: (file) => homesOf(file).map((home) => ({ file: home, text: today.read(home)?.text ?? "" })),
  });
}
