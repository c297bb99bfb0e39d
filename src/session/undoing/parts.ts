// Tells from their names which hunks of a change must be undone together, and which only declare or rename something.
import { innermostAround, scopesOf } from "../../mutation/falsifiers/following/scopes.js";
import { codeOf, type CodeToken } from "../../mutation/falsifiers/following/tokens.js";
import type { TextChange, ChangeHunk } from "./hunks.js";

const DECLARATION =
  /^\s*(?:@|(?:export|import|from|def|class|func|(?:async )?function|async def)\b)|^(?:const|let|var) |^\w+ = /;
const IMPORTS = /^(?:\s*(?:import|from)\b.*\n?)*$/;

export interface ChangePart {
  hunk: ChangeHunk;
  /** The parts with which it shares a name that the change brings in or takes away. It is one of them. */
  group: ChangePart[];
  /** Undoing it alone leaves no name undefined, as far as the text shows. */
  standsAlone: boolean;
  /** A declaration or an import comes or goes, and no more. */
  isDeclaration: boolean;
  /** It only gives variables or functions other names. */
  isRenaming: boolean;
  /** The names of the classes and functions around it, each after a slash. */
  scope: string;
}

/** The hunks are those of `changes` that are not inert. */
export function partsOf(hunks: ChangeHunk[], changes: TextChange[]): ChangePart[] {
  const named = changes.flatMap((change) => {
    const own = hunks.filter(({ file }) => file === change.file);
    return own.length > 0 ? namedParts(own, change) : [];
  });
  const join = (a: ChangePart, b: ChangePart): void => {
    const group = [...new Set([...a.group, ...b.group])];
    for (const each of group) each.group = group;
  };
  for (const { part, brought, lost } of named) {
    for (const other of named.filter((each) => each.part !== part)) {
      const supplies = (name: string, side: "added" | "replacement"): boolean =>
        declares(part.hunk[side], name) && !declares(other.part.hunk[side], name);
      const isNeeded = brought.some((name) => other.brought.includes(name) && supplies(name, "added"));
      const wasNeeded = lost.some((name) => other.lost.includes(name) && supplies(name, "replacement"));
      if (isNeeded) part.standsAlone = false;
      if (wasNeeded) other.part.standsAlone = false;
      if (isNeeded || wasNeeded) join(part, other.part);
    }
  }
  return named.map(({ part }) => part);
}

function namedParts(
  hunks: ChangeHunk[],
  { file, before, after }: TextChange,
): { part: ChangePart; brought: string[]; lost: string[] }[] {
  const code = codeOf(file, after);
  const [old, current, scopes] = [namesIn(codeOf(file, before).tokens), namesIn(code.tokens), scopesOf(code)];
  return hunks.map((hunk) => {
    const { added, replacement } = hunk;
    const [is, was] = [codeOf(file, added).tokens, codeOf(file, replacement).tokens];
    const brought = [...namesIn(is)].filter((name) => !old.has(name));
    const lost = [...namesIn(was)].filter((name) => !current.has(name));
    const from = code.tokens.findLastIndex(({ start }) => start < hunk.start) + 1;
    const isOneSided = !added.trim() || !replacement.trim();
    const part: ChangePart = {
      hunk,
      group: [],
      standsAlone: true,
      isDeclaration: isOneSided ? DECLARATION.test(added + replacement) : IMPORTS.test(added + replacement),
      isRenaming:
        is.length === was.length &&
        brought.length > 0 &&
        is.every(
          ({ key }, at) => key === was[at]!.key || (brought.includes(key) && lost.includes(was[at]!.key)),
        ),
      scope: innermostAround(scopes, { from, to: from }).path,
    };
    part.group.push(part);
    return { part, brought, lost };
  });
}

function namesIn(tokens: CodeToken[]): Set<string> {
  return new Set(tokens.flatMap(({ kind, key }) => (kind === "name" ? key.replace(/^[.=]/, "") : [])));
}

/** By a keyword, an import, an assignment, or a line of its own in a list of parameters or imports. */
function declares(code: string, name: string): boolean {
  const word = name.replaceAll("$", "\\$");
  const byKeyword = String.raw`(?:\b(?:def|class|function|func|const|let|var|as)\s+|^\s*(?:import|from|def|func|(?:export )?function)\b.*\b)${word}\b`;
  const byPlace = String.raw`^\s*(?:\w+\.)?${word}\s*(?::[^=\n]*)?(?:=(?!=)|,$)`;
  return new RegExp(`${byKeyword}|${byPlace}`, "m").test(code);
}
