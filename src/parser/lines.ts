// Sorts a file's lines into comments, code and data, and unwraps the comments.
import type { Marker } from "../languages/language.js";
import type { Region } from "./regions.js";

export interface Line {
  kind: "comment" | "blank" | "code" | "data";
  /** For a comment, what follows its marker, indentation included. Never ends in white space. */
  text: string;
}

/** Zero-width spaces and direction marks, which come along with text copied from a web page or a chat. */
const INVISIBLE = /[\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069]/g;

const BLANK: Line = { kind: "blank", text: "" };

/** One kind of line end, and no byte-order mark: what every other part of the parser expects. */
export function normalise(text: string): string {
  const unmarked = text.startsWith("\uFEFF") ? text.slice(1) : text;
  return unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
}

export function classifyLines(text: string, marker: Marker, regions: Region[]): Line[] {
  let offset = 0;
  let next = 0;
  return text.split("\n").map((raw): Line => {
    const lineStart = offset;
    offset += raw.length + 1;
    const trimmed = raw.trim();
    if (trimmed === "") return BLANK;
    const firstCharacter = lineStart + raw.length - raw.trimStart().length;
    while (next < regions.length && regions[next]!.end <= firstCharacter) next++;
    const region = regions[next];
    if (region && region.start <= firstCharacter) {
      if (region.kind === "string") return { kind: "data", text: trimmed };
      const inside = text.slice(Math.max(lineStart, region.start), Math.min(offset - 1, region.end));
      return comment(unwrap(inside, marker, region.start >= lineStart, region.end < offset));
    }
    if (trimmed.startsWith(marker)) return comment(trimmed.slice(marker.length));
    return { kind: "code", text: trimmed };
  });
}

/** Invisible characters count only inside the text, where a title may really have them. */
function comment(text: string): Line {
  if (text.search(INVISIBLE) < 0) return { kind: "comment", text };
  const seen = text.replace(INVISIBLE, " ");
  const [start, end] = [seen.length - seen.trimStart().length, seen.trimEnd().length];
  return {
    kind: "comment",
    text: (text.slice(0, start).replace(INVISIBLE, "") + text.slice(start, end)).trimEnd(),
  };
}

/** Takes off the delimiters, then a gutter of stars, then the line marker, which is optional here. */
function unwrap(line: string, marker: Marker, isFirst: boolean, isLast: boolean): string {
  let text = line;
  if (isLast) text = text.replace(/(?:\*{1,2}\/|-->|"""|''')$/, "");
  if (isFirst) text = text.replace(/^(?:\/\*+|<!--|[ru]?(?:"""|'''))/i, "");
  else if (marker !== "#") text = text.replace(/^\s*\*/, "");
  const bare = text.trim();
  return bare.startsWith(marker) ? bare.slice(marker.length) : text.trimEnd();
}
