// Builds the tree of a Python module's functions and classes from its logical lines.
import { lineFinder } from "../regions.js";
import type { LogicalLine } from "./tokenizer.js";

export interface Definition {
  /** A `value` is a name bound by plain assignment. */
  kind: "function" | "class" | "value";
  name: string;
  line: number;
  /** A class's bases, or an assignment's right-hand side. */
  detail: string;
  decorators: string[];
  yields: boolean;
  members: Definition[];
}

const GAP = String.raw`(?:[ \t\f\u00A0]|\\\n)`;
const NAME = String.raw`[\p{ID_Start}_]\p{ID_Continue}*`;
const HEADER = new RegExp(`(?:(?:async${GAP}+)?def|(class))${GAP}+(${NAME})`, "uy");
const ASSIGNMENT = new RegExp(`(${NAME})${GAP}*=(?!=)`, "uy");

/** Blocks such as `if` and `try` make no scope, so what they define belongs to the scope around them. */
export function definitionsOf(text: string, lines: LogicalLine[]): Definition[] {
  const lineAt = lineFinder(text);
  const module: Definition[] = [];
  const open: { indent: number; definition: Definition }[] = [];
  let decorators: string[] = [];

  for (const { start, end, indent, yields } of lines) {
    while (open.length > 0 && open.at(-1)!.indent >= indent) open.pop();
    const scope = open.at(-1)?.definition;
    if (text[start] === "@") {
      decorators.push(/^[\w.]*/.exec(text.slice(start + 1, end).trimStart())![0]);
      continue;
    }
    const header = matchAt(HEADER, text, start);
    const assignment = header || scope?.kind === "function" ? null : matchAt(ASSIGNMENT, text, start);
    const match = header ?? assignment;
    if (match) {
      const kind = assignment ? "value" : header![1] ? "class" : "function";
      const detail = kind === "function" ? "" : text.slice(start + match[0].length, end).trim();
      // Python compares identifiers in this normal form.
      const name = match.at(-1)!.normalize("NFKC");
      const definition: Definition = {
        kind,
        name,
        line: lineAt(start),
        detail,
        decorators,
        yields,
        members: [],
      };
      (scope?.members ?? module).push(definition);
      if (header) open.push({ indent, definition });
    } else if (yields && scope) scope.yields = true;
    decorators = [];
  }
  return module;
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
