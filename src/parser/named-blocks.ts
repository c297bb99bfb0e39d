// Reads the blocks of several names from one file, sorting its lines only once.
import { languageOf } from "../languages/index.js";
import { readBlocks } from "./blocks.js";
import type { Blocks } from "./entries.js";
import { unreadable } from "./facts.js";
import { lastPossibleFence } from "./fences.js";
import { normalise } from "./lines.js";
import { readerOf, sortedLines } from "./sorted-lines.js";

export async function readNamedBlocks(
  file: string,
  saved: string,
  names: string[],
): Promise<(Blocks & { name: string })[]> {
  const text = normalise(saved);
  if (lastPossibleFence(text) < 0) return [];
  const language = languageOf(file)!;
  const reader = await readerOf(language);
  try {
    const lines = await sortedLines(text, language.marker, reader(text, file).regions());
    return names.map((name) => ({ name, ...readBlocks(lines, name) }));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [{ name: "", entries: [], problems: [unreadable("is nested too deeply to read")] }];
  }
}
