// Builds the tree of a Python module's functions and classes from its statements.
import { fingerprintOf } from "../../../parser/fingerprint.js";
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
  /** Of what follows its header or its `=`. Empty inside a function. */
  fingerprint: string;
  /** The expression of each `return`. */
  returns: string[];
  members: Definition[];
}

type Offsets = [start: number, end: number];

const GAP = String.raw`(?:[ \t\f\u00A0]|\\\n)`;
export const HEADER = new RegExp(`(?:(?:async${GAP}+)?def|(class))${GAP}+(${NAME})`, "uy");
const RETURN = /return\b/y;
const TARGET = new RegExp(String.raw`(?:${GAP}|\()*(${NAME})(?:${GAP}|\))*[:=]`, "uy");

/** Blocks such as `if` and `try` make no scope, so what they define belongs to the scope around them. */
export function definitionsOf(text: string, statements: Statement[]): Definition[] {
  const lineAt = lineFinder(text);
  const module: Definition[] = [];
  const open: { indent: number; definition: Definition; body: Offsets }[] = [];
  const bodies = new Map<Definition, Offsets>();
  let decorators: string[] = [];

  for (const { start, end, indent, yields, assigns } of statements) {
    while (open.length > 0 && open.at(-1)!.indent >= indent) open.pop();
    for (const { body } of open) body[1] = end;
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
      const body: Offsets = [end, end];
      if (!header[1] && scope?.kind !== "function") bodies.set(definition, body);
      members.push(definition);
      open.push({ indent, definition, body });
    } else if (scope && matchAt(RETURN, text, start))
      scope.returns.push(text.slice(RETURN.lastIndex, end).trim());
    else if (assigns && scope?.kind !== "function") {
      const assigned = text.slice(assigns.at(-1)! + 1, end).trim();
      for (const from of [start, ...assigns.slice(0, -1).map((at) => at + 1)]) {
        const name = matchAt(TARGET, text, from)?.[1];
        if (name)
          members.push({
            ...define("value", name, lineAt(start), []),
            assigned,
            fingerprint: fingerprintOf(assigned, 0, assigned.length),
          });
      }
    }
    decorators = [];
  }
  for (const [definition, body] of bodies) definition.fingerprint = fingerprintOf(text, ...body);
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
    fingerprint: "",
    returns: [],
    members: [],
  };
}

export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
