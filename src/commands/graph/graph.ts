// The user's job: see the graph, or the part of it around some ids and paths.
import { around, diagramOf } from "../../audit/diagram/from-graph.js";
import type { Diagram } from "../../audit/diagram/diagram.js";
import { requireDeclarations } from "../../session/reading/project.js";
import { declarationsNamed } from "../../session/selection.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: drawn_graph_hides_no_gap
//   given: a graph with gaps of any kind
//   then: Mermaid draws every contract, check and claim, and each gap on the node that has it
//   class: evidence
// === END CONTRACTS ===

export async function graph(session: Session, selectors: string[]): Promise<Diagram> {
  const project = await session.project();
  requireDeclarations(project);
  const whole = diagramOf(project.graph);
  if (selectors.length === 0) return whole;
  const entries = whole.nodes.map(({ id, file = "", line = 0 }, index) => ({
    id,
    file,
    line,
    fields: {},
    index,
  }));
  const chosen = selectors.flatMap((selector) => declarationsNamed(selector, project.root, entries));
  return around(new Set(chosen.map(({ index }) => index)), whole);
}
