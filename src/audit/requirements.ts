// Checks that the contracts which contracts require exist, and that none requires itself.
import { type Declaration, requirementsOf } from "../model/declaration.js";
import type { Gap } from "../model/graph.js";
import { finding } from "./finding.js";

export function requirementGaps(contracts: Declaration[], remedyFor: (unknownId: string) => string): Gap[] {
  const byId = new Map(contracts.map((contract) => [contract.id, contract]));
  const requiring = contracts.filter(({ fields }) => fields["requires"]);
  const unknown = requiring.flatMap((contract) =>
    requirementsOf(contract)
      .filter((id) => !byId.has(id))
      .map((id) =>
        finding("unknown-requirement", contract, `requires unknown contract: ${id}`, remedyFor(id), id),
      ),
  );
  const required = (contract: Declaration): Declaration[] =>
    requirementsOf(contract).flatMap((id) => byId.get(id) ?? []);
  const cycles = circles(requiring, required).map((members) => {
    const ids = members.map(({ id }) => id).sort();
    const what = ids.length === 1 ? "requires itself" : `is in a cycle of requirements: ${ids.join(", ")}`;
    return finding("requirement-cycle", byId.get(ids[0]!)!, what, "remove one of the requirements");
  });
  return [...unknown, ...cycles];
}

/** Tarjan's strongly connected components that hold a cycle, without recursion: a chain may be thousands long. */
function circles<Node>(starts: Node[], successorsOf: (node: Node) => Node[]): Node[][] {
  const order = new Map<Node, number>();
  const unassigned: Node[] = [];
  const assigned = new Set<Node>();
  const found: Node[][] = [];
  const path: { node: Node; pending: Node[]; lowest: number; depth: number }[] = [];
  const enter = (node: Node): void => {
    path.push({ node, pending: successorsOf(node), lowest: order.size, depth: unassigned.length });
    order.set(node, order.size);
    unassigned.push(node);
  };
  for (const start of starts) {
    if (!order.has(start)) enter(start);
    for (let frame; (frame = path.at(-1));) {
      const next = frame.pending.pop();
      if (next !== undefined) {
        if (!order.has(next)) enter(next);
        else if (!assigned.has(next)) frame.lowest = Math.min(frame.lowest, order.get(next)!);
        continue;
      }
      path.pop();
      if (frame.lowest < order.get(frame.node)!) {
        path.at(-1)!.lowest = Math.min(path.at(-1)!.lowest, frame.lowest);
        continue;
      }
      const component = unassigned.splice(frame.depth);
      for (const member of component) assigned.add(member);
      if (component.length > 1 || successorsOf(frame.node).includes(frame.node)) found.push(component);
    }
  }
  return found;
}
