// Recognises the lines that open and close a block, and the lines that nearly do.
import { distance } from "fastest-levenshtein";

export interface Fence {
  name: string;
  closes: boolean;
  /** False for a near miss: other case, too few or too many `=`, a stray marker. */
  exact: boolean;
}

const LONGEST_FENCE = 200;
const EXACT = /^=== (END )?(\w+) ===$/;
const LOOSE = /^[#/*!;=\-–— ]*(?:(END)[ _-]?|(?:BEGIN|START)[ _-])?([A-Z_]*)[:=\-–— ]*$/i;
/** A whole fence among other things: a remark after it, or the marks of a diff, a mail or a terminal before it. */
const SURROUNDED = /^(?:[\s#/*!;+>|\p{Cf}-]|\p{Cc}\[[\d;]*m)*[=＝]{3}\s*(END\s)?([A-Z_]+)\s*[=＝]{3}/u;
/** What all of those have, and an assignment has not. */
const POSSIBLE = /[=＝]{3}|---|^[^\w=]*=|=[^\w=]*$/;

export function fenceIn(text: string): Fence | undefined {
  if (!POSSIBLE.test(text)) return undefined;
  const bare = text.trim().replace(/\s+/g, " ");
  const exact = EXACT.exec(bare);
  if (exact && (exact[1] || exact[2] !== "END")) return { name: exact[2]!, closes: !!exact[1], exact: true };
  const loose =
    (bare.length <= LONGEST_FENCE && LOOSE.exec(bare)) || SURROUNDED.exec(bare.slice(0, LONGEST_FENCE));
  return loose && (loose[1] || loose[2]) ? { name: loose[2]!, closes: !!loose[1], exact: false } : undefined;
}

/** Whether a typing mistake could have turned `blockName` into `name`. */
export function resembles(name: string, blockName: string): boolean {
  const [typed, meant] = [name.toUpperCase(), blockName.toUpperCase()];
  const edits = distance(typed, meant);
  if (edits <= (meant.length > 6 ? 2 : 1)) return true;
  const letters = (word: string): string => word.split("").sort().join("");
  return edits === 2 && letters(typed) === letters(meant);
}

/** A quick test that spares most files a closer look. It errs towards yes. */
export function lastPossibleFence(text: string): number {
  let last = -1;
  for (const match of text.matchAll(/\bid[^\S\n]{0,8}[:：]|===?[^\S\n]{0,40}(?:END\b|CONTRACTS|CHECKS)/gi)) {
    // An entry or a fence has nothing but comment marks before it on its line.
    const before = text.slice(Math.max(0, match.index - 200), match.index);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    const isFence = match[0].startsWith("=");
    if (isFence ? /^[ru]?[^\w]*$/i.test(lead) : /^[\s#/*-]*$/.test(lead) && lead.trim() !== "")
      last = match.index;
  }
  return last;
}
