// Names a CHECKS entry for each of a file's undeclared tests, or for the suites around them.
import type { SourceFacts } from "../../model/source.js";
import type { FileTest } from "../calls/file-tests.js";
import type { Position } from "../calls/positions.js";
import { PREFIX } from "../calls/resolution.js";
import { callFor, type NamedCall } from "../calls/spelling.js";
import { checksIn, NO_CALL } from "../file-checks.js";
import type { LeftTest, ScaffoldEntry } from "./report.js";

const LONGEST_STEM = 60;
/** JavaScript ends a comment at U+2028 too, so the rest of such a title would become code. */
const BREAKS_COMMENT = /[\0-\b\n-\u001F\u2028\u2029\p{Cs}]/u;

export interface Draft {
  entries: ScaffoldEntry[];
  left: LeftTest[];
}

export interface DraftOptions {
  /** The project's ids. It gains the new ones. */
  taken: Set<string>;
  /** Whether the file's encoding holds the text. */
  canWrite(text: string): boolean;
  /** One entry for each outermost suite, in place of one for each test. */
  bySuite: boolean;
  /** The suites in which the file calls another file's function that registers tests. */
  sharing: Position[];
}

/** A test that no call can name by itself gets the entry of the nearest suite that one can. */
export function draftEntries(facts: SourceFacts, tests: FileTest[], options: DraftOptions): Draft {
  const { resolver, covered: declared } = checksIn(facts);
  const draft: Draft = { entries: [], left: [] };
  const [covered, calls] = [new Set<Position>(), new Set<string>()];

  function cover(position: Position): boolean {
    if (declared.has(position) || covered.has(position)) return true;
    const chain = [position];
    for (const { parent } of chain) if (parent) chain.push(parent);
    for (const each of options.bySuite ? chain.reverse() : chain) {
      const found = callFor(resolver, each);
      if (!found || !isWritable(found.call, options)) continue;
      // Beside a suite's entry, each test in it that can be named still gets its own.
      if (options.bySuite || each.type !== "suite") for (const part of found.covers) covered.add(part);
      if (!calls.has(found.call)) draft.entries.push(entryFor(found, facts.file, options.taken));
      calls.add(found.call);
      return true;
    }
    return false;
  }

  for (const { name, line, positions } of tests.toSorted((a, b) => a.line - b.line)) {
    const uncovered = positions.filter((position) => !cover(position));
    if (uncovered[0]) draft.left.push({ name, file: facts.file, line, ...whyLeft(uncovered[0], name) });
  }
  for (const suite of options.sharing) cover(suite);
  return draft;

  function whyLeft({ path }: Position, name: string): Pick<LeftTest, "reason" | "remedy"> {
    if (path.at(-1) === null) return { reason: "its title is computed", remedy: NO_CALL };
    const resolution = resolver.resolve(PREFIX + name);
    if ("reason" in resolution) return resolution;
    return { reason: "its name cannot stand on one comment line in this file", remedy: "rename it" };
  }
}

export function isWritable(call: string, options: Pick<DraftOptions, "canWrite">): boolean {
  return !BREAKS_COMMENT.test(call) && options.canWrite(call);
}

export function entryFor({ call }: Pick<NamedCall, "call">, file: string, taken: Set<string>): ScaffoldEntry {
  return { id: freshId(call.slice(PREFIX.length), file, taken), call };
}

function freshId(name: string, file: string, taken: Set<string>): string {
  const [, owner, method = name] = /^(?:\w+\.)*(\w+)\.(\w+)$/.exec(name) ?? [];
  const module = stemOf(file.slice(file.lastIndexOf("/") + 1).replace(/(?:[._-](?:test|spec))?\.\w+$/, ""));
  const idOf = (...stems: string[]): string => ["check", ...stems].filter(Boolean).join("_");
  // Classes that inherit a test differ only by their names, and a result shows nothing but the id.
  const qualified = idOf(stemOf(owner ?? "") || module, stemOf(method));
  let id = stemOf(method) ? idOf(stemOf(method)) : qualified;
  for (let number = 1; taken.has(id); number++) id = number === 1 ? qualified : `${qualified}_${number}`;
  taken.add(id);
  return id;
}

function stemOf(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2 ")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const stem = (words ?? []).join("_").replace(/^(?:test|check)(?:_|$)/, "");
  return stem.length > LONGEST_STEM ? stem.slice(0, LONGEST_STEM + 1).replace(/_[^_]*$|.$/, "") : stem;
}
