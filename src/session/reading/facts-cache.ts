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

type CachedFacts = [stamp: string, facts: SourceFacts];

/** Writing the whole cache costs more than reading this share of the files again next time. */
const WORTH_SAVING = 0.01;

/** Starts from what earlier commands stored. Only the first reading is stored again; later ones stay in memory. */
export function openFactsCache(root: string, name: string): FactsCache {
  const store = cacheFile<CachedFacts[]>(root, name);
  let isFirst = true;
  return memoryCache(store.read() ?? [], (entries, added) => {
    if (isFirst && added > 0 && (entries.size < 1000 || added > entries.size * WORTH_SAVING))
      store.write([...entries.values()]);
    isFirst = false;
  });
}

/** For unsaved text: it answers from `saved` too, and never adds to it. */
export function unsavedFactsCache(saved: FactsCache): FactsCache {
  const own = memoryCache([]);
  return { ...own, get: (file, role, stamp) => own.get(file, role, stamp) ?? saved.get(file, role, stamp) };
}

/** Each `save` ends a reading, and forgets the files that the reading did not ask for. */
function memoryCache(
  stored: CachedFacts[],
  onSave?: (entries: Map<string, CachedFacts>, added: number) => void,
): FactsCache {
  let known = new Map(stored.map((entry) => [entry[1].file, entry]));
  let current = new Map<string, CachedFacts>();
  let added = 0;
  return {
    get(file, role, stamp) {
      const entry = known.get(file);
      if (entry?.[0] !== stamp || entry[1].role !== role) return undefined;
      current.set(file, entry);
      return entry[1];
    },
    set(stamp, facts) {
      current.set(facts.file, [stamp, facts]);
      added++;
    },
    save() {
      onSave?.(current, added);
      [known, current, added] = [current, new Map(), 0];
    },
  };
}
