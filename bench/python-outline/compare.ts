// Compares what the audit reads in Python files with what an interpreter's own `ast` and tokenizer read.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { normalise } from "../../src/parser/lines.js";
import { type Definition, definitionsOf } from "../../src/languages/python/outline/definitions.js";
import { tokenize } from "../../src/languages/python/outline/tokenizer.js";
import { lineFinder } from "../../src/parser/regions.js";
import { decode } from "../../src/project/decode.js";

export interface Comparison {
  files: number;
  /** Files that the interpreter itself cannot parse, as its own tests hold some. */
  refused: number;
  facts: number;
  disagreements: string[];
}

const ORACLE = fileURLToPath(new URL("outline_by_ast.py", import.meta.url));

/** Without `files`, compares the interpreter's whole standard library. */
export function compareOutlines(python: string, files: string[] = []): Comparison {
  const rows = execFileSync(python, ["-I", ORACLE, ...files], { encoding: "utf8", maxBuffer: Infinity });
  const comparison: Comparison = { files: 0, refused: 0, facts: 0, disagreements: [] };
  for (const row of rows.split("\n").filter(Boolean)) {
    const { file, facts } = JSON.parse(row) as { file: string; facts?: string[] };
    const ours = factsIn(decode(readFileSync(file)).text);
    if (!facts) {
      comparison.refused++;
      continue;
    }
    comparison.files++;
    comparison.facts += facts.length;
    comparison.disagreements.push(
      ...surplus(facts, ours).map((fact) => `${file}:${fact}  only by Python`),
      ...surplus(ours, facts).map((fact) => `${file}:${fact}  only by msdmd`),
    );
  }
  return comparison;
}

/** One line for each definition and each string that spans lines, in the words of outline_by_ast.py. */
export function factsIn(saved: string): string[] {
  const text = normalise(saved);
  const lineAt = lineFinder(text);
  const { statements, regions, fault } = tokenize(text);
  const strings = regions
    .map(({ start, end }) => [lineAt(start), lineAt(end - 1)])
    .filter(([first, last]) => first !== last);
  return [
    ...described(definitionsOf(text, statements), ""),
    ...strings.map(([first, last]) => `${first} string to ${last}`),
    ...(fault ? [`${lineAt(fault.offset)} ${fault.message}`] : []),
  ];
}

function described(definitions: Definition[], prefix: string): string[] {
  return definitions.flatMap(({ kind, name, line, bases, decorators, yields, members }) => [
    `${line} ${kind === "function" && yields ? "generator" : kind} ${prefix}${name}` +
      (kind === "class" ? `(${bases.join(", ")})` : "") +
      decorators.map((decorator) => ` @${decorator}`).join(""),
    ...described(members, `${prefix}${name}.`),
  ]);
}

function surplus(facts: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const fact of others) left.set(fact, (left.get(fact) ?? 0) + 1);
  return facts.filter((fact) => left.set(fact, (left.get(fact) ?? 0) - 1).get(fact)! < 0);
}
