// The user's job: find the state-machine models and fuzz them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Coverage, ModelResult, PretenseReport } from "../model/pretense-report.js";
import { coverageIn, unmeasured } from "./pretense/coverage.js";
import { discover, type FoundModel } from "./pretense/discover.js";
import { type ModelRun, runModels } from "./pretense/run-models.js";
import { openProject, type Project } from "./project.js";

// === CONTRACTS ===
// id: pretense_hides_no_failure
//   given: several models, of which one has two bugs, one hangs and one does not load
//   then: msdmd pretense reports each of them, runs the rest, and exits 1
//   class: evidence
//
// id: pretense_needs_something_shown
//   given: no model, or coverage that is low or cannot be measured
//   then: msdmd pretense exits 1 and says so
//   class: evidence
// === END CONTRACTS ===

export interface PretenseOptions extends Omit<ModelRun, "env"> {
  root?: string | undefined;
  paths: string[];
  /** The least statement coverage, in percent. */
  coverage?: number | undefined;
}

const COVERAGE_SEED = 0;

export async function pretense(options: PretenseOptions): Promise<PretenseReport> {
  const project = await openProject(options.root);
  const { models: found, loadErrors, notes } = discover(project, options.paths);
  const scratch = mkdtempSync(join(tmpdir(), "msdmd-pretense-"));
  const allPass = (results: ModelResult[]): boolean =>
    found.length > 0 && loadErrors.length === 0 && results.filter(passes).length === found.length;
  try {
    let models = await runModels(project, found, scratch, options);
    let coverage = options.coverage === undefined ? undefined : unmeasured(options.coverage);
    if (coverage && allPass(models)) {
      const walk = await coverageWalk(project, found, scratch, options, coverage.required);
      // The fixed seed may find what the first did not.
      models = models.map((first, at) =>
        walk.models[at] && !passes(walk.models[at]) ? walk.models[at] : first,
      );
      if (allPass(walk.models)) coverage = walk.coverage();
    }
    if (options.signal?.aborted) notes.push("interrupted before every model had run");
    else if (found.length === 0)
      notes.push(
        "no model was found, so nothing was shown; bind one at a file's top level: const name = witness(model, createSystem)",
      );
    else if (coverage?.percent === null)
      notes.push(allPass(models) ? NO_IMPLEMENTATION : "coverage is measured only when every model passes");
    const ok = allPass(models) && (coverage?.ok ?? true);
    return { schemaVersion: 1, ok, models, loadErrors, ...(coverage && { coverage }), notes };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const NO_IMPLEMENTATION =
  "the models loaded no implementation to measure; keep it in source files that are no tests and do not import pretense";

function passes({ outcome }: ModelResult): boolean {
  return outcome === "PASS";
}

async function coverageWalk(
  project: Project,
  found: FoundModel[],
  scratch: string,
  run: ModelRun,
  required: number,
): Promise<{ models: ModelResult[]; coverage(): Coverage }> {
  const folder = mkdtempSync(join(scratch, "coverage-"));
  const models = await runModels(project, found, scratch, {
    ...run,
    seed: COVERAGE_SEED,
    env: { NODE_V8_COVERAGE: folder },
  });
  return { models, coverage: () => coverageIn(folder, project, required) };
}
