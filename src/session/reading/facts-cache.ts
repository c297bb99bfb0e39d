// Remembers each file's facts for as long as its stamp and role stay the same.
import type { Role, SourceFacts } from "../../model/source.js";
import { cacheFile } from "../../project/cache-file.js";

// === CONTRACTS ===
// id: cache_never_changes_an_answer
//   given: an edit that keeps size and modification time, changed configuration, or a damaged or unwritable cache
//   then: the audit answers as it would with no cache
//   class: evidence
// === END CONTRACTS ===

export interface FactsCache {
  get(file: string, role: Role, stamp: string): SourceFacts | undefined;
  set(stamp: string, facts: SourceFacts): void;
  save(): void;
}

type Entry = [stamp: string, facts: SourceFacts];

/** Writing the whole cache costs more than reading this share of the files again next time. */
const WORTH_SAVING = 0.01;

export function openFactsCache(root: string, name: string): FactsCache {
  const store = cacheFile<Entry[]>(root, name);
  const stored = new Map(store.read()?.map((entry) => [entry[1].file, entry]));
  const current: Entry[] = [];
  let added = 0;
  return {
    get(file, role, stamp) {
      const entry = stored.get(file);
      if (entry?.[0] !== stamp || entry[1].role !== role) return undefined;
      current.push(entry);
      return entry[1];
    },
    set(stamp, facts) {
      current.push([stamp, facts]);
      added++;
    },
    save() {
      if (added > 0 && (current.length < 1000 || added > current.length * WORTH_SAVING)) store.write(current);
    },
  };
}
