// Just enough lexing of the remaining languages to tell a comment from a multi-line string, and to find a definition.
import { extensionOf } from "../../model/extension.js";
import type { Outline } from "../../model/source.js";
import type { Line } from "../../parser/lines.js";
import type { Region } from "../../parser/regions.js";

const QUOTED = String.raw`"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'`;

/** What opens a construct that may span lines. `closerOf` says what ends it. */
const OPENERS: Record<string, string> = {
  go: "`",
  rs: String.raw`\br#{0,9}"|(?<!')"`,
  java: '"""',
  kt: '"""',
  swift: '"""',
  ex: '"""',
  exs: '"""',
  cc: String.raw`\bR"\w{0,16}\(`,
  cpp: String.raw`\bR"\w{0,16}\(`,
  hpp: String.raw`\bR"\w{0,16}\(`,
  lua: String.raw`\[={0,9}\[`,
  sh: String.raw`(?<!<)<<-? ?['"\\]?[A-Za-z_]\w*`,
  rb: String.raw`<<[~-]?['"]?[A-Z_]+`,
};

export function otherRegions(text: string, file: string, marker: string): Region[] {
  const extension = extensionOf(file);
  const openers = [OPENERS[extension], marker === "//" || extension === "sql" ? String.raw`/\*` : undefined];
  // A Rust lifetime is a lone quote, which must not pair with the next one.
  const quoted = extension === "rs" ? String.raw`'\\?"'` : QUOTED;
  const token = new RegExp(
    `${marker}[^\\n]*|(${openers.filter(Boolean).join("|") || "(?!)"})|${quoted}`,
    "g",
  );
  const regions: Region[] = [];
  for (let match; (match = token.exec(text));) {
    if (match[1] === undefined) continue;
    const closer = closerOf(match[1]);
    closer.lastIndex = token.lastIndex;
    // With no end in sight this lexer is probably wrong, and had better hide nothing.
    if (!closer.test(text)) break;
    regions.push({
      kind: match[1] === "/*" ? "comment" : "string",
      start: match.index,
      end: closer.lastIndex,
    });
    token.lastIndex = closer.lastIndex;
  }
  return regions;
}

function closerOf(opener: string): RegExp {
  if (opener === "/*") return /\*\//g;
  if (opener === '"') return /(?<!\\)(?:\\\\)*"/g;
  if (opener.startsWith("<<")) return new RegExp(`^[ \\t]*${/\w+$/.exec(opener)![0]}$`, "gm");
  if (opener.startsWith("r")) return new RegExp(`"${opener.slice(1, -1)}`, "g");
  if (opener.startsWith("R")) return new RegExp(`\\)${opener.slice(2, -1)}"`, "g");
  return new RegExp(opener.replaceAll("[", "\\]"), "g");
}

const DEFINITION =
  /\b(?:func|fn|fun|function|def|defp|void|int|bool|procedure)\s+(\w+)|^(\w+)\s*(?:\(\)|::)/i;

export function otherOutline(lines: Line[]): Outline {
  const callables = lines.flatMap(({ kind, text }, at) => {
    const match = kind === "code" ? DEFINITION.exec(text) : null;
    return match ? { name: match[1] ?? match[2]!, line: at + 1, executable: false } : [];
  });
  return { callables, registrations: [], suites: [] };
}
