// Reads the names in a Python class's bases and in a decorator.
import { endOfLine, find, skipString } from "./strings.js";

export const NAME = String.raw`[\p{ID_Start}_]\p{ID_Continue}*`;

const LEAD = /[\s\\(*]*(?:#[^\n]*[\s\\(*]*)*/y;
const DOTTED = new RegExp(String.raw`${NAME}(?:[\s\\]*\.[\s\\]*${NAME})*`, "uy");
/** After a name, the start of a keyword argument's value, or of a string whose prefix that name is. */
const NOT_A_REFERENCE = /[\s\\]*=(?!=)|["']/y;
const KEYWORDS = new Set(["lambda", "not", "await", "yield", "None", "True", "False"]);
const IN_HEADER = /[#"'()[\]{},]/g;

/** `from` follows the class's name. Type parameters, and keywords such as `metaclass=`, are left out. */
export function basesIn(text: string, from: number, end: number): string[] {
  const header = text.slice(from, end);
  const bases: string[] = [];
  let [depth, inBases] = [0, false];
  for (let at = 0; (at = find(IN_HEADER, header, at)) < header.length; at++) {
    const character = header[at]!;
    if (character === "#") at = endOfLine(header, at);
    else if (character === '"' || character === "'") at = endOfString(header, at) - 1;
    else if (")]}".includes(character)) depth--;
    else {
      const opensBases = character === "(" && depth === 0;
      inBases ||= opensBases;
      const startsBase = opensBases || (character === "," && inBases && depth === 1);
      if (startsBase && !/^\s*\*\*/.test(header.slice(at + 1, at + 200)))
        bases.push(leadingName(header, at + 1));
      if (character !== ",") depth++;
    }
  }
  return bases.filter(Boolean);
}

/** The dotted name that the expression at `from` starts with, or "". */
export function leadingName(text: string, from: number): string {
  LEAD.lastIndex = from;
  DOTTED.lastIndex = from + LEAD.exec(text)![0].length;
  const name = DOTTED.exec(text)?.[0];
  NOT_A_REFERENCE.lastIndex = DOTTED.lastIndex;
  if (name === undefined || KEYWORDS.has(name) || NOT_A_REFERENCE.test(text)) return "";
  return name.replace(/[\s\\]/g, "").normalize("NFKC");
}

/** The tokenizer has reported a string that is never closed. */
function endOfString(header: string, open: number): number {
  try {
    return skipString(header, open);
  } catch {
    return header.length;
  }
}
