// Takes the lines under a doc comment's `@example` tag for data: a block there is an illustration.
import { parse } from "comment-parser";
import type { Line } from "./lines.js";
import { lineFinder, type Region } from "./regions.js";

export function withoutExamples(lines: Line[], text: string, regions: Region[]): Line[] {
  const lineAt = lineFinder(text);
  const sorted = [...lines];
  for (const { kind, start, end } of regions) {
    if (kind !== "comment" || !text.startsWith("/**", start)) continue;
    const tags = parse(text.slice(start, end), { startLine: lineAt(start) - 1 }).flatMap((doc) => doc.tags);
    for (const { number } of tags.flatMap(({ tag, source }) => (tag === "example" ? source : [])))
      if (lines[number]?.kind === "comment") sorted[number] = { ...lines[number], kind: "data" };
  }
  return sorted;
}
