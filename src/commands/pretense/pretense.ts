// The user's job: find the state-machine models and fuzz them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Coverage, ModelResult, PretenseReport } from "./report.js";
import { coverageIn, unmeasured } from "../../languages/javascript/models/coverage.js";
import { discover, type Discovery } from "../../languages/javascript/models/discover.js";
import { type ModelRun, runModels } from "./run-models.js";
import { type Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";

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
  paths: string[];
  /** The least statement coverage, in percent. */
  coverage?: number | undefined;
}

interface Measured {
  models: ModelResult[];
  coverage?: Coverage;
  /** Why there is no figure. */
  note?: string;
}

const COVERAGE_SEED = 0;
const NO_MODEL =
  "no model was found, so nothing was shown; bind one at a file's top level: const name = witness(model, createSystem)";
const NEEDS_PASSES = "coverage is measured only when every model passes";
const NO_IMPLEMENTATION =
  "the models loaded no implementation to measure; keep it in source files that are no tests and do not import pretense";

export async function pretense(session: Session, options: PretenseOptions): Promise<PretenseReport> {
  const project = await session.project();
  const discovery = discover(project, options.paths);
  const { models: found, loadErrors, notes } = discovery;
  const scratch = mkdtempSync(join(tmpdir(), "msdmd-pretense-"));
  try {
    const fuzzed = await runModels(project, found, scratch, options);
    const { models, coverage, note }: Measured =
      options.coverage === undefined
        ? { models: fuzzed }
        : await measure(project, discovery, fuzzed, scratch, options, options.coverage);
    if (options.signal?.aborted) notes.push("interrupted before every model had run");
    else if (found.length === 0) notes.push(NO_MODEL);
    else if (note) notes.push(note);
    const ok = allPass(discovery, models) && (coverage?.ok ?? true);
    return { schemaVersion: 1, ok, models, loadErrors, ...(coverage && { coverage }), notes };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function allPass({ models: found, loadErrors }: Discovery, results: ModelResult[]): boolean {
  const passed = results.filter(({ outcome }) => outcome === "PASS");
  return found.length > 0 && loadErrors.length === 0 && passed.length === found.length;
}

/** A second pass under a fixed seed, which may find a failure that the first did not. */
async function measure(
  project: Project,
  discovery: Discovery,
  fuzzed: ModelResult[],
  scratch: string,
  run: ModelRun,
  required: number,
): Promise<Measured> {
  const without = (note: string, models = fuzzed): Measured => ({
    models,
    coverage: unmeasured(required),
    note,
  });
  if (!allPass(discovery, fuzzed)) return without(NEEDS_PASSES);
  // These runners rewrite each module out of Node's sight, so V8's offsets would point at the wrong statements.
  const foreign = discovery.models.find(
    ({ framework }) => framework && !["node:test", "tap"].includes(framework),
  );
  if (foreign)
    return without(
      `coverage cannot be measured under vitest or jest; move ${foreign.id} from ${foreign.file} to a file of its own`,
    );
  const folder = mkdtempSync(join(scratch, "coverage-"));
  const walk = { ...run, seed: COVERAGE_SEED, env: { NODE_V8_COVERAGE: folder } };
  const walked = await runModels(project, discovery.models, scratch, walk);
  if (!allPass(discovery, walked))
    return without(
      NEEDS_PASSES,
      fuzzed.map((first, at) => (walked[at]?.outcome === "PASS" ? first : (walked[at] ?? first))),
    );
  const coverage = coverageIn(folder, project, required);
  return coverage.percent === null ? without(NO_IMPLEMENTATION) : { models: fuzzed, coverage };
}
