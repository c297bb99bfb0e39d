// What the falsifiers and the search of one job share.
import { delimiter } from "node:path";
import { checkEnvironment } from "../executor/environment.js";
import { LANGUAGES, languageOf } from "../languages/index.js";
import type { Config } from "../model/config.js";
import type { Overlay } from "../project/tree.js";
import type { EditableProject } from "./falsifiers/editable.js";
import type { RunCounts } from "./report.js";
import { ScratchCopies } from "./scratch/copies.js";
import { CopyLayout } from "./scratch/layout.js";
import type { ScratchSettings } from "./scratch/runner.js";
import { SourceReader } from "./sources.js";
import type { TrialCache } from "./trial-cache.js";

export interface JobContext {
  config: Config;
  copies: ScratchCopies;
  sources: SourceReader;
  cache: TrialCache;
  /** The shared surfaces that generated mutants may touch. */
  allow: string[];
  trials: { run: number; reused: number };
  runs: RunCounts;
  /** For the report. */
  notes: Set<string>;
}

export interface JobSettings extends Omit<ScratchSettings, "config" | "redirections" | "overlay"> {
  jobs: number;
  signal: AbortSignal;
  cache: TrialCache;
  allow: string[];
  /** What the scratch copies hold in place of these files on disk. */
  overlay?: Overlay | undefined;
}

/** Close its `copies` when the job is over. */
export async function openContext(project: EditableProject, settings: JobSettings): Promise<JobContext> {
  const { tree, config } = project;
  const { jobs, signal, cache, allow, overlay = new Map(), ...runner } = settings;
  // A check may start a program in any language that the project has.
  const used = new Set(project.sources.map(({ file }) => languageOf(file)));
  const redirections = await Promise.all(
    LANGUAGES.flatMap(
      (language) => (used.has(language) && language.mutating?.openRedirection?.(tree.root, config)) || [],
    ),
  );
  const layout = new CopyLayout(tree, checkEnvironment(tree.root, config)["PATH"]!.split(delimiter));
  return {
    config,
    copies: new ScratchCopies(layout, { ...runner, config, redirections, overlay }, jobs, signal),
    sources: new SourceReader(project),
    cache,
    allow,
    trials: { run: 0, reused: 0 },
    runs: { clean: 0, falsifiers: 0, controls: 0, neighbours: 0, neighbourMs: 0 },
    notes: new Set(),
  };
}
