// Turns the evidence graph into nodes and edges, in which every gap shows on some node.
import { isDeprecated, provenBy, requirementsOf, type Span } from "../../model/declaration.js";
import type { Diagram, DiagramEdge, DiagramNode } from "./diagram.js";
import type { EvidenceGraph } from "../../model/graph.js";

export function diagramOf({ contracts, checks, gaps }: EvidenceGraph): Diagram {
  const nodes: DiagramNode[] = [];
  const byPlace = new Map<string, DiagramNode>();
  const nodeAt = ({ id, file, line }: Span & { id: string }, kind: DiagramNode["kind"]): DiagramNode => {
    const place = JSON.stringify([id, file, line]);
    if (!byPlace.has(place)) byPlace.set(place, nodes[nodes.push({ kind, id, file, line, gaps: [] }) - 1]!);
    return byPlace.get(place)!;
  };
  for (const each of contracts) nodeAt(each, isDeprecated(each) ? "deprecated-contract" : "contract");
  for (const each of checks) nodeAt(each, "check");
  for (const gap of gaps) {
    const node = nodeAt(gap, gap.kind === "undeclared-check" ? gap.kind : "file");
    if (!node.gaps.includes(gap.kind)) node.gaps.push(gap.kind);
  }

  // Of two contracts with one id the first gets the edges; the second shows its duplicate-id gap.
  const indexes = new Map(contracts.map(({ id }, index) => [id, index] as const).reverse());
  const edge = (from: number, id: string, kind: DiagramEdge["kind"]): DiagramEdge => {
    if (!indexes.has(id)) indexes.set(id, nodes.push({ kind: "unknown-contract", id, gaps: [] }) - 1);
    return { from, to: indexes.get(id)!, kind };
  };
  const edges = [
    ...checks.flatMap((each, at) => provenBy(each).map((id) => edge(contracts.length + at, id, "claims"))),
    ...contracts.flatMap((each, at) => requirementsOf(each).map((id) => edge(at, id, "requires"))),
  ];
  return { schemaVersion: 1, nodes, edges };
}

/** The chosen nodes, their edges, and whatever is at the other end of those. */
export function around(chosen: Set<number>, { nodes, edges }: Diagram): Diagram {
  const touching = edges.filter(({ from, to }) => chosen.has(from) || chosen.has(to));
  const kept = [...new Set([...chosen, ...touching.flatMap(({ from, to }) => [from, to])])].sort(
    (a, b) => a - b,
  );
  const moved = new Map(kept.map((old, index) => [old, index]));
  return {
    schemaVersion: 1,
    nodes: kept.map((index) => nodes[index]!),
    edges: touching.map(({ from, to, kind }) => ({ from: moved.get(from)!, to: moved.get(to)!, kind })),
  };
}
