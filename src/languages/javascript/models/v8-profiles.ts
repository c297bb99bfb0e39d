// Reads what NODE_V8_COVERAGE wrote, as places in the source files that ran or did not.
import { readdirSync, readFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { eachMapping, type EncodedSourceMap, TraceMap } from "@jridgewell/trace-mapping";

/** One loading of one source file. */
export interface ScriptLoad {
  /** Absolute. */
  path: string;
  /** Whether the code between two offsets of the file's text started to run. */
  ran(text: string): (start: number, end: number) => boolean;
}

interface Profile {
  result: Profiler.ScriptCoverage[];
  "source-map-cache"?: Record<string, { lineLengths: number[]; data: EncodedSourceMap | null }>;
}

interface MappedPoint {
  line: number;
  column: number;
  ran: boolean;
}

export function loadingsIn(folder: string, root: string): ScriptLoad[] {
  return readdirSync(folder).flatMap((name) => {
    const profile = JSON.parse(readFileSync(join(folder, name), "utf8")) as Profile;
    return profile.result.flatMap((script) => {
      const path = pathOf(script.url);
      if (!path.startsWith(`${root}/`) || path.includes("/node_modules/", root.length)) return [];
      const ranAt = executionOf(script);
      const { data, lineLengths = [] } = profile["source-map-cache"]?.[script.url] ?? {};
      if (!data) return { path, ran: () => (start: number) => ranAt[start] === 1 };
      return [...pointsOf(data, lineLengths, ranAt)].map(([source, points]) => ({
        path: pathOf(source),
        ran: (text: string) => firstPointWithin(points, text),
      }));
    });
  });
}

/** One flag for each offset of the script. Ranges nest, and the innermost decides. */
function executionOf({ functions }: Profiler.ScriptCoverage): Uint8Array {
  const ranges = functions.flatMap((each) => each.ranges);
  ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  const ranAt = new Uint8Array(ranges.reduce((end, { endOffset }) => Math.max(end, endOffset), 0));
  for (const { startOffset, endOffset, count } of ranges)
    ranAt.fill(count > 0 ? 1 : 0, startOffset, endOffset);
  return ranAt;
}

/** The places in each source that the script's code came from, in the script's order. */
function pointsOf(
  map: EncodedSourceMap,
  lineLengths: number[],
  ranAt: Uint8Array,
): Map<string, MappedPoint[]> {
  const lineStarts = [0];
  for (const length of lineLengths) lineStarts.push(lineStarts.at(-1)! + length + 1);
  const points = new Map<string, MappedPoint[]>();
  eachMapping(new TraceMap(map), (mapping) => {
    if (mapping.source === null) return;
    if (!points.has(mapping.source)) points.set(mapping.source, []);
    // The library counts lines from 1.
    const ran = ranAt[lineStarts[mapping.generatedLine - 1]! + mapping.generatedColumn] === 1;
    points.get(mapping.source)!.push({ line: mapping.originalLine - 1, column: mapping.originalColumn, ran });
  });
  return points;
}

/** A statement that the transpiler left out has no point, and did not run. */
function firstPointWithin(points: MappedPoint[], text: string): (start: number, end: number) => boolean {
  const lineStarts = [
    0,
    ...[...text.matchAll(/\r\n|[\n\r\u2028\u2029]/g)].map((end) => end.index + end[0].length),
  ];
  const ranAt = new Map<number, boolean>();
  for (const { line, column, ran } of points) {
    const offset = lineStarts[line]! + column;
    if (!ranAt.has(offset)) ranAt.set(offset, ran);
  }
  return (start, end) => {
    for (let offset = start; offset < end; offset++) if (ranAt.has(offset)) return ranAt.get(offset)!;
    return false;
  };
}

function pathOf(url: string): string {
  return url.startsWith("file:") ? fileURLToPath(url) : url;
}
