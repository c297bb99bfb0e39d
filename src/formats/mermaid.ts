// The graph as a Mermaid flowchart: a box for each file, checks on the left and contracts on the right.
import type { Diagram, DiagramNode } from "../audit/diagram/diagram.js";
import { groupBy } from "../model/lists/group-by.js";
import { asText, plain } from "./terminal.js";

/** Mermaid's defaults, above which it draws an error. */
const MOST_EDGES = 500;
const MOST_CHARACTERS = 50_000;

const SHAPES: Record<DiagramNode["kind"], [open: string, close: string, note?: string]> = {
  contract: ["[", "]"],
  "deprecated-contract": ["[", "]", "deprecated"],
  "unknown-contract": ["[", "]", "not declared"],
  check: ["([", "])"],
  "undeclared-check": ["([", "])"],
  file: ["[/", "/]"],
};

export function mermaidText({ nodes, edges }: Diagram): string {
  const lines = nodes.map((node, index) => ({ file: node.file ?? null, text: nodeText(node, index) }));
  const boxes = [...groupBy(lines, ({ file }) => file)].flatMap(([file, members], index) =>
    file === null
      ? members.map(({ text }) => `  ${text}`)
      : [`  subgraph f${index}["${label(file)}"]`, ...members.map(({ text }) => `    ${text}`), "  end"],
  );
  return asText([
    "flowchart LR",
    ...boxes,
    ...edges.map(({ from, to, kind }) => `  n${from} ${kind === "claims" ? "-->" : "-.->|requires|"} n${to}`),
    // Only the outline is set, so that the viewer's light or dark theme stays readable.
    "  classDef gap stroke:#d1242f,stroke-width:3px",
    "  classDef deprecated stroke-dasharray:4 4",
  ]);
}

export function isTooLarge({ edges }: Diagram, text: string): boolean {
  return edges.length > MOST_EDGES || text.length > MOST_CHARACTERS;
}

function nodeText({ kind, id, gaps }: DiagramNode, index: number): string {
  const [open, close, note] = SHAPES[kind];
  const text = [label(id), ...(note ? [note] : []), ...gaps.map((gap) => `GAP ${gap}`)].join("<br>");
  const isGap = gaps.length > 0 || kind === "unknown-contract";
  const style = isGap ? ":::gap" : kind === "deprecated-contract" ? ":::deprecated" : "";
  return `n${index}${open}"${text}"${close}${style}`;
}

/** A label is read as Markdown and as HTML, and `direction TB` is obeyed even inside quotes: all become entities. */
function label(text: string): string {
  // `\n`, `$$` and `fa:fa-` are looked for after entities are decoded, so an invisible word joiner parts them.
  return plain(text)
    .replace(/\\(?=n)|\$(?=\$)|:(?=fa-)/g, "$&\u2060")
    .replace(
      /[^\p{L}\p{N} _./-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[ -]|(?<=^\d+)\.|(?<=direction) /gu,
      (character) => `#${character.codePointAt(0)};`,
    );
}
