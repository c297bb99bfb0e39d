// The convention's parser, for blocks of any name.
import { type Language, LANGUAGES, languageOf } from "../languages/index.js";
import { loadedReaderOf } from "../languages/loaded-readers.js";
import { readBlocks } from "./blocks.js";
import { withoutExamples } from "./examples.js";
import { classifyLines, normalise } from "./lines.js";
import type { Region } from "./regions.js";

export interface ParseOptions {
  /** The file's name, whose extension gives the comment marker and the language's strings. */
  file?: string;
  /** Hears of each near miss, such as a block with no END. */
  onProblem?: (problem: { line: number; message: string; remedy: string }) => void;
}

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
  const named = hint === undefined ? undefined : languageOf(hint);
  const language = named ?? likeliestLanguage(source, hint);
  const regions = regionsOf(source, language, named ? hint! : `file.${language.extensions[0]}`);
  const lines = withoutExamples(classifyLines(source, language.marker, regions), source, regions);
  const { entries, problems } = readBlocks(lines, blockName);
  for (const { line, message, remedy } of problems) onProblem?.({ line, message, remedy });
  return entries.map(({ id, fields }) => ({ id, ...fields }));
}

/** The first in the list that has the marker. */
function likeliestLanguage(text: string, hint: string | undefined): Language {
  const seen = /(#|\/\/|--)[^\S\n]{0,40}===/.exec(text)?.[1] ?? (text.includes("/*") ? "//" : "#");
  const withMarker = (wanted: string | undefined): Language | undefined =>
    LANGUAGES.find(({ marker }) => marker === wanted);
  return withMarker(hint) ?? withMarker(seen)!;
}

function regionsOf(text: string, language: Language, file: string): Region[] {
  try {
    return loadedReaderOf(language)(text, file).regions();
  } catch (error) {
    // Nesting too deep for the compiler's stack: line comments can still be read.
    if (error instanceof RangeError) return [];
    throw error;
  }
}
