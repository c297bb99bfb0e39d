// Names a CHECKS entry for each of a file's undeclared tests.
import type { Gap } from "../../model/graph.js";
import type { LeftTest, ScaffoldEntry } from "./report.js";
import type { SourceFacts } from "../../model/source.js";
import { CallResolver } from "../calls/resolver.js";
import { undeclaredGapsIn } from "../file-checks.js";

const LONGEST_STEM = 60;

export interface Draft {
  entries: ScaffoldEntry[];
  left: LeftTest[];
}

/** `taken` holds the project's ids, and gains the new ones. `canWrite` says what the file's encoding holds. */
export function draftEntries(
  facts: SourceFacts,
  taken: Set<string>,
  canWrite: (text: string) => boolean,
): Draft {
  const draft: Draft = { entries: [], left: [] };
  if (!facts.outline) return draft;
  const resolver = new CallResolver(facts.outline);
  const computed = new Set(
    facts.outline.registrations.flatMap(({ computed, title, line }) => (computed ? `${line} ${title}` : [])),
  );
  const covered = new Set<unknown>();
  const leave = ({ id: name, file, line }: Gap, reason: string, remedy: string): void => {
    draft.left.push({ name, file, line, reason, remedy });
  };
  for (const test of undeclaredGapsIn(facts).toSorted((a, b) => a.line - b.line)) {
    const call = `self::${test.id.trim()}`;
    const resolution = resolver.resolve(call);
    if (computed.has(`${test.line} ${test.id}`)) leave(test, "its title is computed", test.remedy);
    else if ("reason" in resolution) leave(test, resolution.reason, resolution.remedy);
    // JavaScript ends a comment at U+2028 too, so the rest of such a title would become code.
    else if (/[\0-\b\n-\u001F\u2028\u2029\p{Cs}]/u.test(call) || !canWrite(call))
      leave(test, "its name cannot stand on one comment line in this file", "rename it");
    else if (!resolution.covers.every((each) => covered.has(each))) {
      for (const each of resolution.covers) covered.add(each);
      draft.entries.push({ id: freshId(test, taken), call });
    }
  }
  return draft;
}

function freshId({ id: name, file }: Gap, taken: Set<string>): string {
  const method = /^\w+(?:\.\w+)+$/.test(name) ? name.slice(name.lastIndexOf(".") + 1) : name;
  const module = stemOf(file.slice(file.lastIndexOf("/") + 1).replace(/(?:[._-](?:test|spec))?\.\w+$/, ""));
  const idOf = (...stems: string[]): string => ["check", ...stems].filter(Boolean).join("_");
  const qualified = idOf(module, stemOf(method));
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
