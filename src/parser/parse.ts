// The convention's parser, for blocks of any name.
import { languageNameOf, type Marker, markerOf } from "../languages/index.js";
import { readBlocks } from "./blocks.js";
import { readerWithoutCompiler } from "./facts.js";
import { readJavascript } from "../languages/javascript/outline/read.js";
import { classifyLines, normalise } from "./lines.js";
import type { Region } from "./regions.js";

export interface ParseOptions {
  /** The file's name, whose extension gives the comment marker and the language's strings. */
  file?: string;
  /** Hears of each near miss, such as a block with no END. */
  onProblem?: (problem: { line: number; message: string; remedy: string }) => void;
}

const TYPICAL_FILE: Record<Marker, string> = { "#": "file.py", "//": "file.ts", "--": "file.sql" };

/**
 * Returns the entries of every `blockName` block, each a flat map that includes its `id`.
 * A string in place of the options is a file name or a comment marker; without either, the first fence's marker counts.
 */
export function parse(
  text: string,
  blockName: string,
  options: ParseOptions | string = {},
): Record<string, string>[] {
  const { file: hint, onProblem } =
    typeof options === "string" ? { file: options, onProblem: undefined } : options;
  const source = normalise(text);
  const file = hint !== undefined && markerOf(hint) ? hint : TYPICAL_FILE[markerIn(source, hint)];
  const { entries, problems } = readBlocks(
    classifyLines(source, markerOf(file)!, regionsOf(source, file)),
    blockName,
  );
  for (const { line, message, remedy } of problems) onProblem?.({ line, message, remedy });
  return entries.map(({ id, fields }) => ({ id, ...fields }));
}

function markerIn(text: string, hint: string | undefined): Marker {
  if (hint !== undefined && Object.hasOwn(TYPICAL_FILE, hint)) return hint as Marker;
  const marker = /(#|\/\/|--)[^\S\n]{0,40}===/.exec(text)?.[1] as Marker | undefined;
  return marker ?? (text.includes("/*") ? "//" : "#");
}

function regionsOf(text: string, file: string): Region[] {
  try {
    return (languageNameOf(file) === "javascript" ? readJavascript : readerWithoutCompiler(file))(
      text,
      file,
    ).regions();
  } catch (error) {
    // Nesting too deep for the compiler's stack: line comments can still be read.
    if (error instanceof RangeError) return [];
    throw error;
  }
}
