// Reads what a Python module imports at its top level, and what it deletes there.
import type { Definition } from "./definitions.js";
import { lineFinder } from "../../../parser/regions.js";
import type { Statement } from "./tokenizer.js";

/** All that is known of one module. A reference is a dotted name, with leading dots where it is relative. */
export interface PythonModule {
  definitions: Definition[];
  imports: { name: string; reference: string; line: number }[];
  /** Of `from … import *`. Each reference ends in the dot that a name would follow. */
  stars: { reference: string; line: number }[];
  deleted: string[];
}

const KEYWORD = /(?:lazy[\s\\]+)?(from|import|del|def|class|async)\b/y;

export function moduleOf(text: string, statements: Statement[], definitions: Definition[]): PythonModule {
  const module: PythonModule = { definitions, imports: [], stars: [], deleted: [] };
  const lineAt = lineFinder(text);
  let scopeIndent = Infinity;
  for (const { start, end, indent } of statements) {
    if (indent > scopeIndent) continue;
    KEYWORD.lastIndex = start;
    const keyword = KEYWORD.exec(text)?.[1];
    scopeIndent = keyword === "def" || keyword === "class" || keyword === "async" ? indent : Infinity;
    if (!keyword || scopeIndent !== Infinity) continue;
    const words = text
      .slice(KEYWORD.lastIndex, end)
      .replace(/#.*|[\\()]/g, " ")
      .normalize("NFKC");
    if (keyword === "del") module.deleted.push(...words.split(",").map((each) => each.trim()));
    else addImport(module, keyword === "from", words, lineAt(start));
  }
  return module;
}

function addImport(module: PythonModule, isFrom: boolean, words: string, line: number): void {
  const [from = "", names = ""] = isFrom ? words.split(/\bimport\b/) : ["", words];
  const prefix = from.replace(/\s/g, "").replace(/[^.]$/, "$&.");
  for (const item of names.split(",")) {
    const [name = "", , alias] = item.trim().split(/\s+/);
    // `import a.b` binds `a`.
    const bound = alias ? name : name.split(".")[0]!;
    if (name === "*") module.stars.push({ reference: prefix, line });
    else if (name) module.imports.push({ name: alias ?? bound, reference: prefix + bound, line });
  }
}

/** The references that a dotted name in the module may stand for. */
export function referencesOf({ imports, stars }: PythonModule, name: string): string[] {
  const [head] = name.split(".", 1) as [string];
  const imported = imports.findLast((each) => each.name === head);
  return imported
    ? [imported.reference + name.slice(head.length)]
    : stars.map(({ reference }) => reference + name);
}
