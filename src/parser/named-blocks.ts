// Reads the blocks of several names from one file, sorting its lines only once.
import { languageNameOf, markerOf } from "../languages/index.js";
import { readBlocks } from "./blocks.js";
import type { Blocks } from "./entries.js";
import { readerWithoutCompiler, unreadable } from "./facts.js";
import { lastPossibleFence } from "./fences.js";
import { classifyLines, normalise } from "./lines.js";

export async function readNamedBlocks(
  file: string,
  saved: string,
  names: string[],
): Promise<(Blocks & { name: string })[]> {
  const text = normalise(saved);
  if (lastPossibleFence(text) < 0) return [];
  const reader =
    languageNameOf(file) === "javascript"
      ? (await import("../languages/javascript/outline/read.js")).readJavascript
      : readerWithoutCompiler(file);
  try {
    const lines = classifyLines(text, markerOf(file)!, reader(text, file).regions());
    return names.map((name) => ({ name, ...readBlocks(lines, name) }));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [{ name: "", entries: [], problems: [unreadable("is nested too deeply to read")] }];
  }
}
