// The user's job: plant breakage, and record which contracts' checks notice it.
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import { redactor } from "../../evidence/secrets.js";
import { isDeprecated } from "../../model/declaration.js";
import type { Execution } from "../../model/execution.js";
import { countStatuses, type MutationProgress, type MutationReport } from "../../mutation/report.js";
import { shardName } from "../../model/shard.js";
import { UsageError } from "../../model/usage-error.js";
import { runCampaign } from "../../mutation/campaign.js";
import type { Inquiry } from "../../mutation/inquiry.js";
import { Memory, type Recollections } from "../../mutation/memory.js";
import { modulesOf, mutantsOf } from "../../mutation/summary.js";
import { mutationElements } from "./elements-export.js";
import { cacheFile } from "../../project/cache-file.js";
import { Evidence } from "../../evidence/evidence.js";
import { type ContractSelection, selectContracts } from "./selection.js";
import { type Project, requireDeclarations } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: rerun_tries_only_what_changed
//   given: a second mutate after one module's check was weakened
//   then: that check's mutants are tried again, and the other module's are not
//   class: evidence
// === END CONTRACTS ===

export interface MutateOptions extends ContractSelection {
  /** Stop at each contract's first qualifying kill. */
  quick?: boolean | undefined;
  /** Where to write mutation-testing-report-schema JSON. */
  exportTo?: string | undefined;
  jobs?: number | undefined;
  deny?: string[] | undefined;
  timeoutScale?: number | undefined;
  /** The report then holds the contracts that were finished. */
  signal: AbortSignal;
  onProgress: (progress: MutationProgress) => void;
}

export async function mutate(session: Session, options: MutateOptions): Promise<MutationReport> {
  const startedAt = performance.now();
  const {
    quick = false,
    jobs = availableParallelism(),
    deny = [],
    timeoutScale = 1,
    shard,
    since,
    exportTo,
  } = options;
  const project = await session.project();
  const { tree, config, graph } = project;
  requireDeclarations(project);
  const contracts = selectContracts(project, options);
  if (exportTo !== undefined) writeExport(exportTo, "");

  const evidence = new Evidence(project);
  const recording = evidence.begin({
    kind: "mutate",
    shard,
    isolation: "check",
    outputs: exportTo ? [exportTo] : [],
  });
  const memory = memoryOf(project, timeoutScale);
  const { concluded, trials, versions, notes } = await runCampaign({
    tree,
    config,
    facts: project.sources,
    contracts,
    checks: graph.checks,
    memory,
    quick,
    jobs,
    deny,
    timeoutScale,
    redact: redactor(process.env),
    signal: options.signal,
    onProgress: options.onProgress,
  });
  memory.save();

  const inquiries = concluded.map(({ inquiry }) => inquiry);
  const unfinished = contracts.filter((contract) => !inquiries.some((each) => each.contract === contract));
  const interrupted = unfinished.length > 0;
  const recorded = recording.finish({
    mutations: concluded.map(({ inquiry, verdict }) => ({
      verdict,
      observed: inquiry.witnesses.map(({ clean }) => clean.observed),
    })),
    executions: passesToRecord(inquiries, evidence),
    versions,
    interrupted,
  });
  const mutants = mutantsOf(inquiries);
  const untried = graph.contracts.filter(
    (each) => !isDeprecated(each) && !inquiries.some(({ contract }) => contract === each),
  );
  const report: MutationReport = {
    schemaVersion: 1,
    ok: !interrupted && concluded.every(({ verdict }) => verdict.verified),
    contracts: concluded.map(({ verdict }) => verdict),
    mutants,
    modules: modulesOf(
      inquiries,
      mutants,
      untried.map(({ file }) => file),
    ),
    totals: countStatuses(mutants.map(({ status }) => status)),
    trials,
    durationMs: Math.round(performance.now() - startedAt),
    interrupted,
    notes: [
      ...(shard
        ? [`shard ${shardName(shard)} holds ${contracts.length} of ${graph.contracts.length} contracts`]
        : []),
      ...(since !== undefined && contracts.length === 0
        ? [`no contract's module or checks changed since ${since}`]
        : []),
      ...(interrupted
        ? [
            `interrupted: ${unfinished.length} of ${contracts.length} contracts have no verdict; the next run goes on from here`,
          ]
        : []),
      ...(untried.length === 0 ? idleWaivers(inquiries, Object.keys(config.waivers.mutants)) : []),
      ...notes,
      ...recorded.notes,
    ],
    ...(recorded.receipt !== undefined && { receipt: recorded.receipt }),
  };
  if (exportTo !== undefined) {
    const sources = new Map(
      inquiries.flatMap(({ subjects }) => subjects.map(({ file, saved }) => [file, saved.text])),
    );
    writeExport(exportTo, `${JSON.stringify(mutationElements(report, { sources, checks: graph.checks }))}\n`);
  }
  return report;
}

function memoryOf(project: Project, timeoutScale: number): Memory {
  const look = (): ((clean: Execution, file: string) => string) => {
    const evidence = new Evidence(project);
    // Hashed now, so that an edit made later is not taken for what was tried.
    for (const path of project.tree.paths) evidence.hashOf(path);
    evidence.saveHashes();
    return ({ check, observed }, file) =>
      [evidence.digestOf([check], [observed], [file]), process.version, timeoutScale].join();
  };
  return new Memory({ ...cacheFile<Recollections>(project.root, "mutants"), look });
}

/** A pass in the scratch copy counts as a run's would, but it never stands in for a failure in the project itself. */
function passesToRecord(inquiries: Inquiry[], evidence: Evidence): Execution[] {
  if (evidence.project.config.mutation.build !== undefined) return [];
  const standing = evidence.latestResults();
  return [...new Set(inquiries.flatMap(({ witnesses }) => witnesses))]
    .filter(({ check, isFlaky }) => !isFlaky && (standing.resultOf(check).last?.outcome ?? "PASS") === "PASS")
    .map(({ clean }) => clean);
}

function idleWaivers(inquiries: Inquiry[], waived: string[]): string[] {
  const known = new Set(
    inquiries.flatMap(({ subjects }) =>
      subjects.flatMap(({ candidates }) => candidates.map(({ mutant }) => mutant.id)),
    ),
  );
  const idle = inquiries.some(({ obstacle }) => obstacle) ? [] : waived.filter((id) => !known.has(id));
  return idle.map((id) => `"waivers.mutants" names ${id}, which is no mutant of today's code; remove it`);
}

/** Emptied before the work starts, so that a bad path is refused at once and a kill leaves no old result. */
function writeExport(path: string, text: string): void {
  try {
    mkdirSync(dirname(resolve(path)), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new UsageError(`--export cannot write ${path}: ${(error as Error).message}`);
  }
}
