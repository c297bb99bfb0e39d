// The evidence graph as nodes and edges, for drawing; `msdmd graph --format json` prints it.
import type { Span } from "../../model/declaration.js";
import type { GapKind } from "../../model/graph.js";

export interface Diagram {
  schemaVersion: 1;
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}

/** An unknown contract has no span. A file is a node only where it has a gap of its own. */
export interface DiagramNode extends Partial<Span> {
  kind: "contract" | "deprecated-contract" | "unknown-contract" | "check" | "undeclared-check" | "file";
  id: string;
  gaps: GapKind[];
}

/** Its ends are indexes into `nodes`. */
export interface DiagramEdge {
  from: number;
  to: number;
  kind: "claims" | "requires";
}
