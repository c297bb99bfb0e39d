// Finds the witnesses in a file, executing nothing.
import type { FileWitnesses } from "../../models.js";
import { javascriptOutline } from "../outline/outline.js";
import { parseSource, syntaxFault } from "../outline/syntax.js";
import { witnessPlaces } from "../outline/witnesses.js";
import { lineFinder } from "../../../parser/regions.js";

const IMPORTS_PRETENSE = /\b(?:from|import|require)[\s(]*["'`][^"'`\n]*pretense/;

export function witnessesIn(file: string, text: string): FileWitnesses {
  const found: FileWitnesses = { witnesses: [], loadErrors: [], notes: [] };
  if (!importsPretense(text)) return found;
  const [source, lineAt] = [parseSource(text, file), lineFinder(text)];
  const fault = syntaxFault(source, lineAt);
  if (fault) return { ...found, loadErrors: [{ file, ...fault }] };
  const { framework } = javascriptOutline(source, lineAt);
  for (const { name, line } of witnessPlaces(source, lineAt)) {
    if (name !== undefined) found.witnesses.push({ id: name, file, line, framework });
    else found.notes.push(`${file}:${line} was not run: make this witness the value of a top-level const`);
  }
  return found;
}

export function importsPretense(text: string): boolean {
  return IMPORTS_PRETENSE.test(text);
}
