// The user's job: find the state-machine models and fuzz them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Coverage, ModelResult, PretenseReport } from "./report.js";
import { languageOf } from "../../languages/index.js";
import type { FileCoverage } from "../../languages/models.js";
import { findWitnesses, type ProjectWitnesses } from "./find-witnesses.js";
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
  const discovery = await findWitnesses(project, options.paths);
  const { witnesses: found, loadErrors, notes } = discovery;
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

function allPass({ witnesses: found, loadErrors }: ProjectWitnesses, results: ModelResult[]): boolean {
  const passed = results.filter(({ outcome }) => outcome === "PASS");
  return found.length > 0 && loadErrors.length === 0 && passed.length === found.length;
}

/** A second pass under a fixed seed, which may find a failure that the first did not. */
async function measure(
  project: Project,
  discovery: ProjectWitnesses,
  fuzzed: ModelResult[],
  scratch: string,
  run: ModelRun,
  required: number,
): Promise<Measured> {
  const without = (note: string, models = fuzzed): Measured => ({
    models,
    coverage: { ok: false, required, percent: null, files: [] },
    note,
  });
  if (!allPass(discovery, fuzzed)) return without(NEEDS_PASSES);
  const obstacle = discovery.witnesses.map((each) => each.reader.coverageObstacle(each)).find(Boolean);
  if (obstacle) return without(obstacle);
  const folder = mkdtempSync(join(scratch, "coverage-"));
  const readers = [...new Set(discovery.witnesses.map(({ reader }) => reader))];
  const env = Object.fromEntries(readers.flatMap((each) => Object.entries(each.coverageEnvironment(folder))));
  const walk = { ...run, seed: COVERAGE_SEED, env };
  const walked = await runModels(project, discovery.witnesses, scratch, walk);
  if (!allPass(discovery, walked))
    return without(
      NEEDS_PASSES,
      fuzzed.map((first, at) => (walked[at]?.outcome === "PASS" ? first : (walked[at] ?? first))),
    );
  const sources = project.sources
    .filter(({ file, role }) => role === "source" && languageOf(file)?.extensions.includes("ts"))
    .map(({ file }) => file);
  const files = readers.flatMap((reader) => reader.coverageIn(folder, project.root, sources));
  return files.length === 0
    ? without(NO_IMPLEMENTATION)
    : { models: fuzzed, coverage: totalOf(files, required) };
}

function totalOf(files: FileCoverage[], required: number): Coverage {
  const sum = (key: "statements" | "covered"): number => files.reduce((soFar, file) => soFar + file[key], 0);
  const percent = Math.floor((1000 * sum("covered")) / sum("statements")) / 10;
  return { ok: 100 * sum("covered") >= required * sum("statements"), required, percent, files };
}
