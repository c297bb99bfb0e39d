// Gets a file's reader and its sorted lines, loading only what that file needs.
import type { Language, Marker } from "../languages/index.js";
import type { Reader } from "../languages/reading.js";
import { classifyLines, type Line } from "./lines.js";
import type { Region } from "./regions.js";

export async function readerOf({ reading: { reader } }: Language): Promise<Reader> {
  return "load" in reader ? reader.load() : reader;
}

export async function sortedLines(text: string, marker: Marker, regions: Region[]): Promise<Line[]> {
  const lines = classifyLines(text, marker, regions);
  const mayIllustrate = ({ kind, start, end }: Region): boolean =>
    kind === "comment" &&
    text.slice(start, end).includes("@example") &&
    /==|\bid\s*:/i.test(text.slice(start, end));
  if (!text.includes("@example") || !regions.some(mayIllustrate)) return lines;
  return (await import("./examples.js")).withoutExamples(lines, text, regions);
}
