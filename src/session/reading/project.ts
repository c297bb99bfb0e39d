// Opens a project and reconciles it: the first step of every command.
import { reconcile } from "../../audit/reconcile.js";
import type { Config } from "../../model/config.js";
import type { EvidenceGraph } from "../../model/graph.js";
import type { Falsifier } from "../../model/mutation.js";
import type { SourceFacts } from "../../model/source.js";
import { UsageError } from "../../model/usage-error.js";
import { readConfig } from "../../project/config.js";
import type { Tree } from "../../project/tree.js";
import type { FactsCache } from "./facts-cache.js";
import { readFalsifiers } from "./falsifiers.js";
import { readSources } from "./sources.js";

// === CONTRACTS ===
// id: audit_executes_nothing
//   given: project files whose top level would write a marker, one of them named like a standard module
//   then: an audit leaves no marker
//   class: safety
// === END CONTRACTS ===

export interface Project {
  root: string;
  tree: Tree;
  config: Config;
  sources: SourceFacts[];
  graph: EvidenceGraph;
  /** By contract id. A contract whose file is malformed has an empty list, and a gap. */
  falsifiers: ReadonlyMap<string, Falsifier[]>;
}

export async function readProject(tree: Tree, cache?: FactsCache): Promise<Project> {
  const config = readConfig(tree);
  const sources = await readSources(tree, config, cache);
  const declared = { root: tree.root, tree, config, sources, graph: reconcile(sources, config) };
  return { ...declared, ...(await readFalsifiers(declared)) };
}

/** An empty graph is not a closed one. */
export function requireDeclarations({ root, graph }: Project): void {
  const hidesDeclarations = graph.gaps.some(
    ({ kind }) => kind === "malformed-block" || kind === "unreadable-file",
  );
  if (graph.contracts.length + graph.checks.length > 0 || hidesDeclarations) return;
  throw new UsageError(
    `no CONTRACTS or CHECKS are declared under ${root}; declare one, run \`msdmd init\`, or name the project with --root`,
  );
}
