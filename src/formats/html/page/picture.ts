// Draws the graph of the listed promises: checks on the left, contracts by module on the right, requirements as arcs.
import { groupBy } from "../../../model/group-by.js";
import type { PageCheck, PageContract } from "./data.js";
import { shape } from "./elements.js";
import { addressOf } from "./links.js";

const [ROW, HEIGHT, WIDTH, HEADING] = [30, 24, 196, 22];
const RIGHT = WIDTH + 44;
const ARCS = 26;
/** What fits a box, in characters of the monospaced font. */
const LONGEST_LABEL = 26;
const MOST_WITNESSES = 6;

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

export function picture(contracts: PageContract[], checks: PageCheck[]): SVGElement {
  const [edges, nodes]: [SVGElement[], SVGElement[]] = [[], []];
  const checkTops = new Map<number, number>();
  const contractTops = new Map<PageContract, number>();
  let top = 0;
  for (const [file, members] of groupBy(contracts, (each) => each.file)) {
    const name = file.length > LONGEST_LABEL + 6 ? `…${file.slice(-LONGEST_LABEL - 5)}` : file;
    nodes.push(shape("text", { class: "module", x: RIGHT, y: top + 15 }, shape("title", {}, file), name));
    top += HEADING;
    for (const contract of members) {
      const { id, rung, witnesses, troubles } = contract;
      const drawn = witnesses.length > MOST_WITNESSES ? witnesses.slice(0, MOST_WITNESSES - 1) : witnesses;
      const fresh = drawn.filter((index) => !checkTops.has(index));
      const rest = witnesses.length - drawn.length;
      const note = troubles.includes("no witness") ? "no witness" : rest > 0 && `and ${rest} more`;
      const rows = Math.max(1, fresh.length + (note ? 1 : 0));
      const middle = top + ((rows - 1) * ROW) / 2;
      for (const [row, index] of fresh.entries()) {
        checkTops.set(index, top + row * ROW);
        nodes.push(box(0, top + row * ROW, checks[index]!.id, checks[index]!.state));
      }
      for (const index of drawn) edges.push(claim(checkTops.get(index)!, middle, checks[index]!.state));
      if (note) {
        const kind = rest > 0 ? "more" : "missing";
        nodes.push(box(0, top + fresh.length * ROW, note, kind));
        edges.push(claim(top + fresh.length * ROW, middle, kind));
      }
      contractTops.set(contract, middle);
      nodes.push(
        shape("a", { href: addressOf(id), "aria-label": `${id}: ${rung}` }, box(RIGHT, middle, id, rung)),
      );
      top += rows * ROW;
    }
  }
  for (const [{ requires }, from] of contractTops)
    for (const [{ id }, to] of contractTops) if (requires.includes(id)) edges.push(requirement(from, to));
  const viewBox = `-2 0 ${RIGHT + WIDTH + ARCS + 2} ${top}`;
  return shape(
    "svg",
    { viewBox, role: "group", "aria-label": "Checks and the promises that they claim" },
    edges,
    nodes,
  );
}

function box(x: number, y: number, name: string, kind: string): SVGElement {
  const letters = [...name];
  // The middle goes, since ids tend to share their beginnings.
  const label =
    letters.length > LONGEST_LABEL ? [...letters.slice(0, 11), "…", ...letters.slice(-14)].join("") : name;
  return shape(
    "g",
    { class: `node ${kind}`, transform: `translate(${x} ${y})` },
    shape("title", {}, `${name}: ${kind}`),
    shape("rect", { width: WIDTH, height: HEIGHT, rx: x === 0 ? HEIGHT / 2 : 5 }),
    shape("text", { class: "sign", x: 12, y: 16 }, SIGNS[kind] ?? "·"),
    shape("text", { x: 22, y: 16 }, label),
  );
}

function claim(checkTop: number, contractTop: number, kind: string): SVGElement {
  const [from, to, bend] = [checkTop + HEIGHT / 2, contractTop + HEIGHT / 2, (WIDTH + RIGHT) / 2];
  return shape("path", {
    class: `edge ${kind}`,
    d: `M${WIDTH} ${from}C${bend} ${from} ${bend} ${to} ${RIGHT} ${to}`,
  });
}

function requirement(fromTop: number, toTop: number): SVGElement {
  const [x, from, to] = [RIGHT + WIDTH, fromTop + HEIGHT / 2 + 3, toTop + HEIGHT / 2 - 3];
  const reach = x + Math.min(ARCS * 1.25, 16 + Math.abs(to - from) / 14);
  const d = `M${x} ${from}C${reach} ${from} ${reach} ${to} ${x + 1} ${to}m5 -4l-5 4l5 4`;
  return shape("path", { class: "edge requires", d });
}
