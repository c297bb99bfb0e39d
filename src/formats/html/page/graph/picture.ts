// Draws the graph of the listed promises: checks on the left, promises by module on the right, requirements as arcs.
import { groupBy } from "../../../../model/lists/group-by.js";
import type { PageContract } from "../data.js";
import { shape } from "../elements.js";
import { addressOf } from "../place/links.js";
import { contractsByKey, report } from "../report.js";
import {
  ARCS,
  BOX_WIDTH,
  claimEdge,
  type GraphBox,
  heightOf,
  moduleHeading,
  otherBox,
  promiseBox,
  requirementEdge,
  RIGHT,
} from "./shapes.js";

const SPACE = 6;
const MOST_CHECKS = 6;

export function picture(contracts: PageContract[]): SVGElement {
  const drawing = new GraphDrawing();
  for (const [file, members] of groupBy(contracts, (each) => each.file)) {
    drawing.addHeading(file);
    for (const contract of members) drawing.addPromise(contract);
  }
  const listed = new Set(contracts.map(({ key }) => key));
  const elsewhere = new Set(contracts.flatMap(({ requires }) => requires.filter((id) => !listed.has(id))));
  if (elsewhere.size > 0) drawing.addHeading("required, and not listed here");
  for (const id of elsewhere) drawing.addRequired(id);
  for (const { key, requires } of contracts) for (const id of requires) drawing.addRequirement(key, id);
  return drawing.finished();
}

/** Lays boxes out from the top down. */
class GraphDrawing {
  readonly #nodes: SVGElement[] = [];
  readonly #edges: SVGElement[] = [];
  readonly #checkMiddles = new Map<number, number>();
  readonly #promiseMiddles = new Map<string, number>();
  #top = 0;

  addHeading(text: string): void {
    const { node, height } = moduleHeading(this.#top, text);
    this.#nodes.push(node);
    this.#top += height;
  }

  addPromise(contract: PageContract): void {
    const { id, key, rung, checks } = contract;
    const start = this.#top;
    const drawn = checks.length > MOST_CHECKS ? checks.slice(0, MOST_CHECKS - 1) : checks;
    const claims = drawn.map((index): { from: number; kind: string } => {
      const { id: check, state: kind } = report.checks[index]!;
      const box = { name: check, kind, address: addressOf({ promise: key, check }) };
      if (!this.#checkMiddles.has(index)) this.#checkMiddles.set(index, this.#addCheck(box));
      return { from: this.#checkMiddles.get(index)!, kind };
    });
    const remark = remarkOf(contract, drawn.length);
    if (remark) claims.push({ from: this.#addCheck(remark), kind: remark.kind });

    const box = { name: id, kind: rung, address: addressOf({ promise: key }) };
    this.#top = Math.max(this.#top, start + heightOf(box) + SPACE);
    const middle = (start + this.#top - SPACE) / 2;
    this.#promiseMiddles.set(key, middle);
    this.#nodes.push(promiseBox(middle - heightOf(box) / 2, box));
    for (const { from, kind } of claims) this.#edges.push(claimEdge(from, middle, kind));
  }

  addRequired(id: string): void {
    const rung = contractsByKey.get(id)?.rung;
    const box = { name: id, kind: rung ?? "missing", address: rung && addressOf({ promise: id }) };
    this.#promiseMiddles.set(id, this.#addBox(RIGHT, box));
  }

  addRequirement(from: string, to: string): void {
    this.#edges.push(requirementEdge(this.#promiseMiddles.get(from)!, this.#promiseMiddles.get(to)!));
  }

  finished(): SVGElement {
    const viewBox = `-2 0 ${RIGHT + BOX_WIDTH + ARCS + 2} ${this.#top}`;
    const label = "Checks and the promises that they claim";
    return shape("svg", { viewBox, role: "group", "aria-label": label }, this.#edges, this.#nodes);
  }

  #addCheck(box: GraphBox): number {
    return this.#addBox(0, box);
  }

  /** Returns the height at which a line meets it. */
  #addBox(left: number, box: GraphBox): number {
    const middle = this.#top + heightOf(box) / 2;
    this.#nodes.push(otherBox(left, this.#top, box));
    this.#top += heightOf(box) + SPACE;
    return middle;
  }
}

/** What stands in the column of checks for those that are lacking or not drawn. */
function remarkOf({ key, checks, troubles }: PageContract, drawn: number): GraphBox | undefined {
  if (troubles.includes("no check")) return { name: "no check", kind: "missing" };
  if (checks.length === drawn) return undefined;
  const address = addressOf({ promise: key, check: report.checks[checks[drawn]!]!.id });
  return { name: `and ${checks.length - drawn} more`, kind: "more", address };
}
