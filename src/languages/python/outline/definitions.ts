// Builds the tree of a Python module's functions and classes from its statements.
import { lineFinder } from "../../../parser/regions.js";
import { basesIn, leadingName, NAME } from "./names.js";
import type { Statement } from "./tokenizer.js";

export interface Definition {
  /** A `value` is a name bound by assignment, other than by unpacking. */
  kind: "function" | "class" | "value";
  name: string;
  line: number;
  /** A value's right-hand side. */
  assigned: string;
  /** Like the decorators, each by the dotted name that it starts with. */
  bases: string[];
  decorators: string[];
  yields: boolean;
  /** The offsets of what follows its header or its `=`. */
  body: [start: number, end: number];
  members: Definition[];
}

const GAP = String.raw`(?:[ \t\f\u00A0]|\\\n)`;
const HEADER = new RegExp(`(?:(?:async${GAP}+)?def|(class))${GAP}+(${NAME})`, "uy");
const TARGET = new RegExp(String.raw`(?:${GAP}|\()*(${NAME})(?:${GAP}|\))*[:=]`, "uy");

/** Blocks such as `if` and `try` make no scope, so what they define belongs to the scope around them. */
export function definitionsOf(text: string, statements: Statement[]): Definition[] {
  const lineAt = lineFinder(text);
  const module: Definition[] = [];
  const open: { indent: number; definition: Definition }[] = [];
  let decorators: string[] = [];

  for (const { start, end, indent, yields, assigns } of statements) {
    while (open.length > 0 && open.at(-1)!.indent >= indent) open.pop();
    for (const { definition } of open) definition.body[1] = end;
    const scope = open.at(-1)?.definition;
    // A header's defaults and decorators run in the scope around it.
    if (yields && scope) scope.yields = true;
    if (text[start] === "@") {
      decorators.push(leadingName(text, start + 1));
      continue;
    }
    const members = scope?.members ?? module;
    const header = matchAt(HEADER, text, start);
    if (header) {
      const definition = define(header[1] ? "class" : "function", header[2]!, lineAt(start), decorators);
      if (header[1]) definition.bases = basesIn(text, start + header[0].length, end);
      definition.body = [end, end];
      members.push(definition);
      open.push({ indent, definition });
    } else if (assigns && scope?.kind !== "function") {
      const assigned = text.slice(assigns.at(-1)! + 1, end).trim();
      for (const from of [start, ...assigns.slice(0, -1).map((at) => at + 1)]) {
        const name = matchAt(TARGET, text, from)?.[1];
        if (name)
          members.push({
            ...define("value", name, lineAt(start), []),
            assigned,
            body: [assigns.at(-1)! + 1, end],
          });
      }
    }
    decorators = [];
  }
  return module;
}

function define(kind: Definition["kind"], name: string, line: number, decorators: string[]): Definition {
  // Python compares identifiers in this normal form.
  return {
    kind,
    name: name.normalize("NFKC"),
    line,
    assigned: "",
    bases: [],
    decorators,
    yields: false,
    body: [0, 0],
    members: [],
  };
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
