// Runs checks and falsifiers in a scratch copy whose files are overlaid.
import type { Declaration } from "../../model/declaration.js";
import type { Execution } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import type { Overlay } from "../../project/tree.js";
import type { Project } from "../reading/project.js";
import { type TrialOptions, type TriedContracts, tryContracts as tryAll } from "../trials/try-contracts.js";

type Options = TrialOptions & {
  overlay: Overlay;
  quick?: boolean;
  remembers?: boolean;
  skipsNeighbours?: boolean;
};

export function tryContracts(
  project: Project,
  contracts: Declaration[],
  options: Options,
): Promise<TriedContracts> {
  const overlay = new Map(
    [...options.overlay].flatMap(([file, bytes]) => (bytes ? [[file, bytes] as const] : [])),
  );
  return tryAll(project, contracts, { ...options, overlay });
}

export async function runInCopy(project: Project, checks: Check[], options: Options): Promise<Execution[]> {
  const contract = { id: "any", file: "", line: 1, fields: {} };
  const claiming = checks.map((check) => ({ ...check, fields: { ...check.fields, proves: "any" } }));
  const graph = { ...project.graph, contracts: [contract], checks: claiming };
  const { concluded } = await tryContracts({ ...project, graph, falsifiers: new Map() }, [contract], {
    ...options,
    quick: true,
  });
  return (concluded[0]?.cleanRuns ?? []).map((run, at) => ({ ...run, check: checks[at]! }));
}
