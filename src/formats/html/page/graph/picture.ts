// Draws the graph of the listed promises: checks on the left, promises by module on the right, requirements beside them.
import { groupBy } from "../../../../model/lists/group-by.js";
import type { PageContract } from "../data.js";
import { shape } from "../elements.js";
import { addressOf } from "../place/links.js";
import { contractsByKey, report } from "../report.js";
import {
  claimEdge,
  type GraphBox,
  heightOf,
  laneLeft,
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
  drawing.addRequirements(
    contracts.flatMap(({ key, requires }) => requires.map((to) => ({ from: key, to }))),
  );
  return drawing.finished();
}

/** Lays boxes out from the top down. */
class GraphDrawing {
  readonly #nodes: SVGElement[] = [];
  readonly #edges: SVGElement[] = [];
  readonly #checkMiddles = new Map<number, number>();
  readonly #promiseMiddles = new Map<string, number>();
  /** For each lane, the stretches of it that are taken. */
  readonly #lanes: { top: number; bottom: number }[][] = [];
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

  /** Lines run together only if they lead to the same promise. The shortest get the nearest lanes. */
  addRequirements(requirements: { from: string; to: string }[]): void {
    const routes = [...groupBy(requirements, ({ to }) => to)].map(([to, own]) => {
      const end = this.#promiseMiddles.get(to)!;
      const starts = own.map(({ from }) => this.#promiseMiddles.get(from)!);
      return { end, starts, top: Math.min(end, ...starts), bottom: Math.max(end, ...starts) };
    });
    for (const route of routes.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
      let lane = 0;
      while (this.#lanes[lane]?.some(({ top, bottom }) => top <= route.bottom && route.top <= bottom)) lane++;
      (this.#lanes[lane] ??= []).push(route);
      for (const start of route.starts) this.#edges.push(requirementEdge(start, route.end, lane));
    }
  }

  finished(): SVGElement {
    const width = laneLeft(this.#lanes.length) + 2;
    const label = "Checks and the promises that they claim";
    const attributes = { viewBox: `-2 0 ${width} ${this.#top}`, role: "group", "aria-label": label };
    const drawn = shape("svg", attributes, this.#edges, this.#nodes);
    // With many lanes the picture scrolls sideways, so that its labels stay large enough to read.
    drawn.style.minWidth = `${width / 18}rem`;
    return drawn;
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
