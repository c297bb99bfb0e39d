// The boxes and lines of the graph. A box grows to hold its whole label.
import { shape } from "../elements.js";

export const BOX_WIDTH = 196;
/** Where the column of promises starts. */
export const RIGHT = BOX_WIDTH + 44;
/** Requirements run in lanes to the right of that column, this far apart. */
const LANE_WIDTH = 8;
const LINE = 13;
/** What fits a line of a box, in narrow characters of the monospaced font. */
const COLUMNS = 26;

/** So that no state is told by colour alone. */
const SIGNS: Record<string, string> = {
  passed: "✓",
  failed: "✕",
  errored: "!",
  stale: "↻",
  missing: "?",
  "mutation-verified": "●",
  "test-backed": "◐",
  "implemented-prototype": "○",
};

export interface GraphBox {
  name: string;
  /** A rung, a check's state, `missing` or `more`. */
  kind: string;
  address?: string;
}

export function heightOf({ name }: GraphBox): number {
  return 11 + LINE * wrapped(name, COLUMNS).length;
}

/** A promise of the list is one link, title and all. */
export function promiseBox(top: number, box: GraphBox): SVGElement {
  return link(box, group(RIGHT, top, box, content(box, 5)));
}

/** A check, or a promise that is required but not in the list. */
export function otherBox(left: number, top: number, box: GraphBox): SVGElement {
  const parts = content(box, left === 0 ? 12 : 5);
  return group(left, top, box, box.address ? [link(box, ...parts)] : parts);
}

export function moduleHeading(top: number, text: string): { node: SVGElement; height: number } {
  const lines = wrapped(text, COLUMNS + 6);
  const node = shape("text", { class: "module" }, spans(lines, RIGHT, top + 15));
  return { node, height: 9 + LINE * lines.length };
}

export function claimEdge(from: number, to: number, kind: string): SVGElement {
  const bend = (BOX_WIDTH + RIGHT) / 2;
  const d = `M${BOX_WIDTH} ${from}C${bend} ${from} ${bend} ${to} ${RIGHT} ${to}`;
  return shape("path", { class: `edge ${kind}`, d });
}

/** How far from the left edge of the picture a lane runs. */
export function laneLeft(lane: number): number {
  return RIGHT + BOX_WIDTH + 16 + lane * LANE_WIDTH;
}

export function requirementEdge(fromMiddle: number, toMiddle: number, lane: number): SVGElement {
  const [x, reach, from, to] = [RIGHT + BOX_WIDTH, laneLeft(lane), fromMiddle + 3, toMiddle - 3];
  const bend = Math.sign(to - from) * Math.min(6, Math.abs(to - from) / 2);
  const out = `M${x} ${from}H${reach - 6}Q${reach} ${from} ${reach} ${from + bend}`;
  const back = `V${to - bend}Q${reach} ${to} ${reach - 6} ${to}H${x + 1}m5 -4l-5 4l5 4`;
  return shape("path", { class: "edge requires", d: out + back });
}

function group(x: number, y: number, { name, kind }: GraphBox, children: SVGElement[]): SVGElement {
  const title = shape("title", {}, `${name}: ${kind}`);
  return shape("g", { class: `node ${kind}`, transform: `translate(${x} ${y})` }, title, children);
}

function link({ name, kind, address }: GraphBox, ...children: SVGElement[]): SVGElement {
  return shape("a", { href: address!, "aria-label": `${name}: ${kind}` }, children);
}

function content(box: GraphBox, radius: number): SVGElement[] {
  return [
    shape("rect", { width: BOX_WIDTH, height: heightOf(box), rx: radius }),
    shape("text", { class: "sign", x: 12, y: 16 }, SIGNS[box.kind] ?? "·"),
    shape("text", {}, spans(wrapped(box.name, COLUMNS), 22, 16)),
  ];
}

function spans(lines: string[], x: number, y: number): SVGElement[] {
  return lines.map((line, at) => shape("tspan", { x, y: y + at * LINE }, line));
}

/** Breaks after a separator where it can. East Asian characters and emoji take two columns. */
function wrapped(text: string, columns: number): string[] {
  const widthOf = (part: string): number => part.replace(/[\u2E80-\u{10FFFF}]/gu, "..").length;
  const words = text.split(/(?<=[_/. -])/).flatMap((word) => (widthOf(word) > columns ? [...word] : word));
  const lines = [""];
  for (const word of words) {
    if (widthOf(lines.at(-1) + word) > columns) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines;
}
