// The user's job: plant breakage, and record which contracts' checks notice it.
import { existsSync, statSync } from "node:fs";
import { Evidence } from "../../evidence/evidence.js";
import { type Declaration, isDeprecated } from "../../model/declaration.js";
import type { Execution } from "../../model/execution.js";
import type { ContractMutation } from "../../model/mutation.js";
import { shardName } from "../../model/shard.js";
import type { ConcludedWork } from "../../mutation/job.js";
import { countStatuses, type MutationReport } from "../../mutation/report.js";
import type { ContractSearch } from "../../mutation/search/contract-search.js";
import { leftOutOf, modulesOf, mutantsOf } from "../../mutation/search/summary.js";
import { checkOutput, saveOutput } from "../../output/save-output.js";
import { type Project, requireDeclarations } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { mutationElements } from "./elements-export.js";
import { type ContractSelection, selectContracts } from "./selection.js";
import { type TrialOptions, tryContracts } from "../../session/trials/try-contracts.js";

export interface MutateOptions extends ContractSelection, TrialOptions {
  /** Try the falsifiers, and generate no mutants. */
  quick?: boolean | undefined;
  /** Where to write mutation-testing-report-schema JSON. */
  exportTo?: string | undefined;
}

export async function mutate(session: Session, options: MutateOptions = {}): Promise<MutationReport> {
  const startedAt = performance.now();
  const { shard, exportTo } = options;
  const project = await session.project();
  const { config, graph } = project;
  requireDeclarations(project);
  const contracts = selectContracts(project, options);
  if (exportTo !== undefined) {
    checkOutput(exportTo);
    // An export without mutants stands in until the end, so that a kill leaves no old result.
    if (existsSync(exportTo) && statSync(exportTo).isFile())
      writeExport(exportTo, { mutants: [], contracts: [] }, [], project);
  }

  const evidence = new Evidence(project);
  const recording = evidence.begin({
    kind: "mutate",
    shard,
    outputs: exportTo ? [exportTo] : [],
  });
  const { concluded, trials, runs, versions, notes } = await tryContracts(project, contracts, options);
  const interrupted = concluded.length < contracts.length;
  const recorded = recording.finish({
    mutations: concluded.map(({ verdict, checks, falsifiers }) => ({
      verdict,
      observed: [...checks.map(({ clean }) => clean.observed), ...(falsifiers ? [falsifiers.observed] : [])],
      restsOn: falsifiers?.restsOn ?? [],
    })),
    executions: passesToRecord(concluded, evidence),
    versions,
    interrupted,
  });

  const searches = concluded.flatMap(({ search }) => search ?? []);
  const searched = new Set(searches.map(({ contract }) => contract));
  const unsearched = graph.contracts.filter((each) => !isDeprecated(each) && !searched.has(each));
  const mutants = mutantsOf(searches);
  const report: MutationReport = {
    schemaVersion: 1,
    ok: !interrupted && recorded.voided.size === 0 && concluded.every(({ verdict }) => verdict.verified),
    contracts: concluded.map(({ verdict }) => unlessVoid(verdict, recorded.voided.get(verdict.id))),
    mutants,
    modules: modulesOf(
      searches,
      mutants,
      unsearched.map(({ file }) => file),
    ),
    totals: countStatuses(mutants.map(({ status }) => status)),
    trials,
    runs,
    leftOut: leftOutOf(searches),
    durationMs: Math.round(performance.now() - startedAt),
    interrupted,
    notes: [
      ...scopeNotes(options, graph.contracts, contracts.length, concluded.length),
      ...(unsearched.length === 0 ? idleWaivers(searches, Object.keys(config.waivers.mutants)) : []),
      ...notes,
      ...recorded.notes,
    ],
    ...(recorded.receipt !== undefined && { receipt: recorded.receipt }),
  };
  if (exportTo !== undefined) writeExport(exportTo, report, searches, project);
  return report;
}

function unlessVoid(verdict: ContractMutation, whyVoid: string | undefined): ContractMutation {
  if (whyVoid === undefined || !verdict.verified) return verdict;
  return { ...verdict, verified: false, whyNot: `the verdict is void, since ${whyVoid}; verify it again` };
}

/** A pass in the scratch copy counts as a run's would, but it never stands in for a failure in the project itself. */
function passesToRecord(concluded: ConcludedWork[], evidence: Evidence): Execution[] {
  if (evidence.project.config.mutation.build !== undefined) return [];
  const latest = evidence.latestResults();
  return [...new Set(concluded.flatMap(({ checks }) => checks))]
    .filter(({ check, isFlaky }) => !isFlaky && (latest.resultOf(check).last?.outcome ?? "PASS") === "PASS")
    .map(({ clean }) => clean);
}

function scopeNotes(
  { shard, since }: MutateOptions,
  all: Declaration[],
  chosen: number,
  finished: number,
): string[] {
  return [
    shard && `shard ${shardName(shard)} holds ${chosen} of ${all.length} contracts`,
    since !== undefined && chosen === 0 && `nothing that a verdict rests on has changed since ${since}`,
    finished < chosen &&
      `interrupted: ${chosen - finished} of ${chosen} contracts have no verdict; the next run goes on from here`,
  ].filter((note) => typeof note === "string");
}

function idleWaivers(searches: ContractSearch[], waived: string[]): string[] {
  if (searches.some(({ obstacle }) => obstacle)) return [];
  const modules = searches.flatMap((search) => search.modules);
  const known = new Set(modules.flatMap(({ candidates }) => candidates.map(({ mutant }) => mutant.id)));
  return waived
    .filter((id) => !known.has(id))
    .map((id) => `"waivers.mutants" names ${id}, which is no mutant of today's code; remove it`);
}

function writeExport(
  path: string,
  report: Pick<MutationReport, "mutants" | "contracts">,
  searches: ContractSearch[],
  { graph }: Project,
): void {
  const sources = new Map(searches.flatMap(({ modules }) => modules.map(({ file, text }) => [file, text])));
  saveOutput(path, `${JSON.stringify(mutationElements(report, { sources, checks: graph.checks }))}\n`);
}
