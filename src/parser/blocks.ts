// Finds the blocks of one name among a file's lines, and reports every near miss.
import { type Blocks, readEntries, startsEntry } from "./entries.js";
import { type Fence, fenceIn, resembles } from "./fences.js";
import type { Line } from "./lines.js";

// === CONTRACTS ===
// id: block_never_dropped_in_silence
//   given: a block with a misspelt fence, no END, a field before any id, a field given twice or conflict markers
//   then: the audit reports a malformed-block gap with the file and line
//   class: evidence
// === END CONTRACTS ===

const CONFLICT_MARKER = /^(?:<{7}|>{7}|\|{7})(?: |$)|^={7}$/;

export function readBlocks(lines: Line[], name: string): Blocks {
  const found: Blocks = { entries: [], problems: [] };
  const fences = lines.map((line) => (line.kind === "data" ? undefined : fenceIn(line.text)));
  const malformed = (at: number, message: string, remedy: string): void => {
    found.problems.push({ kind: "malformed-block", line: at + 1, message, remedy });
  };
  const isExact = (at: number): boolean =>
    fences[at]!.exact && fences[at]!.name === name && lines[at]!.kind === "comment";
  const misspelt = (at: number): void =>
    malformed(
      at,
      `has a misspelt fence: ${lines[at]!.text.trim().slice(0, 200)}`,
      `write it as the comment "=== ${fences[at]!.closes ? "END " : ""}${name} ==="`,
    );

  for (let at = 0; at < lines.length; at++) {
    const fence = fences[at];
    if (!fence || !resembles(fence.name, name)) continue;
    if (fence.closes) {
      if (fence.exact && fence.name === fence.name.toUpperCase()) {
        malformed(
          at,
          `closes a ${name} block that was never opened`,
          `put "=== ${name} ===" above its first id`,
        );
      }
      continue;
    }
    // A heading such as "--- Checks ---" is no block unless entries follow it.
    if (!isExact(at) && !entryFollows(lines, fences, at)) continue;
    if (!isExact(at)) misspelt(at);

    const end = nextBoundary(fences, at, name);
    const isClosed = closes(fences[end], name);
    if (!isClosed)
      malformed(at, `has a ${name} block with no END`, `put "=== END ${name} ===" below its last entry`);
    else if (!isExact(end) && isExact(at)) misspelt(end);

    const stray = firstStray(lines, at + 1, end);
    if (isClosed && stray < end && isExact(at)) {
      if (CONFLICT_MARKER.test(lines[stray]!.text.trim())) {
        malformed(stray, `has merge-conflict markers in a ${name} block`, "resolve the conflict");
      } else {
        malformed(
          stray,
          `has a line that is not a comment in a ${name} block`,
          "comment it, or move it below the END fence",
        );
      }
    }
    // What can be read is kept, so that one slip does not also orphan every entry's partner.
    readEntries(lines, at + 1, isClosed ? end : stray, name, found);
    at = isClosed ? end : end - 1;
  }
  return found;
}

function closes(fence: Fence | undefined, name: string): boolean {
  return !!fence?.closes && (fence.name === "" || resembles(fence.name, name));
}

/** The block's END, else the next fence of any block, else the end of the file. */
function nextBoundary(fences: (Fence | undefined)[], opening: number, name: string): number {
  for (let at = opening + 1; at < fences.length; at++) {
    const fence = fences[at];
    if (closes(fence, name) || (fence?.exact && /^[A-Z_]+$/.test(fence.name))) return at;
  }
  return fences.length;
}

function firstStray(lines: Line[], from: number, to: number): number {
  for (let at = from; at < to; at++) {
    const { kind, text } = lines[at]!;
    if (kind === "code" || kind === "data" || text.startsWith("<<<<<<< ")) return at;
  }
  return to;
}

function entryFollows(lines: Line[], fences: (Fence | undefined)[], opening: number): boolean {
  // An editor that refills a paragraph joins the lines.
  if (/=\s{0,9}id\s?:/i.test(lines[opening]!.text)) return true;
  const isCommented = lines[opening]!.kind === "comment";
  for (let at = opening + 1; at < lines.length && !fences[at]; at++) {
    const { kind, text } = lines[at]!;
    if (kind === "data" || (kind === "code" && isCommented)) return false;
    if (startsEntry(text.replace(/^[\s#/*!+>|-]+/, ""))) return true;
  }
  return false;
}
