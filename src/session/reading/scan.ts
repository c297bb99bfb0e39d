// Reads a tree's source files into facts, through the cache.
import type { ProjectFiles } from "../../languages/reading.js";
import type { SourceFacts } from "../../model/source.js";
import { noFacts, readExports } from "../../parser/facts.js";
import { decode } from "../../project/decode.js";
import type { SourceFile } from "../../project/roles.js";
import { readRunnerSettings, type RunnerSettings } from "../../project/runner-settings.js";
import type { Tree } from "../../project/tree.js";
import { factsOf } from "./content.js";
import type { FactsCache } from "./facts-cache.js";
import { type FoundSurroundings, type SurroundingsFinder, surroundingsFinder } from "./surroundings.js";

// === CONTRACTS ===
// id: outline_follows_its_surroundings
//   given: a cached test file that is unchanged, while a base class in another file or its runner's settings change
//   then: the audit lists the tests that the file has after that change
//   class: evidence
// === END CONTRACTS ===

export interface ScanOptions {
  settings?: RunnerSettings;
  importRoots?: readonly string[];
}

interface Scanned {
  facts: SourceFacts;
  /** Undefined where the facts may not be cached. */
  stamp: string | undefined;
  isCached: boolean;
}

/** A file's stamp vouches only for its own text, so an outline is also made again when its surroundings change. */
export async function scanFiles(
  tree: Tree,
  files: SourceFile[],
  cache?: FactsCache,
  options: ScanOptions = {},
): Promise<SourceFacts[]> {
  const { settings = await readRunnerSettings(tree), importRoots = [] } = options;
  const scanned = new Map<string, Scanned>();
  const surroundingsOf = surroundingsFinder(
    { importRoots: [...importRoots, ...settings.importRoots], ...filesOf(tree, scanned) },
    settings.of,
  );
  for (const entry of await scanEach(tree, files, surroundingsOf, cache))
    scanned.set(entry.facts.file, entry);
  const outdated: [Scanned, FoundSurroundings][] = [];
  for (const entry of scanned.values()) {
    const { outline, surroundings, file } = entry.facts;
    if (!outline || !(outline.imports || surroundings || settings.of(file))) continue;
    const found = await surroundingsOf(entry.facts);
    if (found.digest !== surroundings) outdated.push([entry, found]);
  }
  tree.prefetch?.(outdated.map(([{ facts }]) => facts.file));
  for (const [entry, { digest, ...surroundings }] of outdated) {
    const { file, role, exports } = entry.facts;
    const content = tree.read(file);
    const facts = (await factsOf({ file, role }, content, surroundings)) ?? noFacts(file, role);
    entry.facts = {
      ...facts,
      ...(digest && { surroundings: digest }),
      ...(exports !== undefined && { exports }),
    };
    entry.isCached = false;
    if (content.type === "unreadable") entry.stamp = undefined;
  }
  for (const { facts, stamp, isCached } of scanned.values())
    if (!isCached && stamp !== undefined) cache?.set(stamp, facts);
  cache?.save();
  return [...scanned.values()].map(({ facts }) => facts);
}

async function scanEach(
  tree: Tree,
  files: SourceFile[],
  surroundingsOf: SurroundingsFinder,
  cache?: FactsCache,
): Promise<Scanned[]> {
  const scanned: Scanned[] = [];
  const unread: (SourceFile & { stamp: string | undefined })[] = [];
  for (const { file, role } of files) {
    // Stamped before it is read, so that an edit in between leaves an entry that matches nothing.
    const stamp = cache && tree.stamp(file);
    const facts = stamp === undefined ? undefined : cache?.get(file, role, stamp);
    if (facts) scanned.push({ facts, stamp, isCached: true });
    else unread.push({ file, role, stamp });
  }
  tree.prefetch?.(unread.map(({ file }) => file));
  for (const source of unread) {
    const content = tree.read(source.file);
    // The settings are known already, which spares most test files a second reading.
    const found = source.role === "source" ? undefined : await surroundingsOf(source);
    const facts = await factsOf(source, content, found?.settings && { settings: found.settings });
    if (facts?.outline && found?.digest) facts.surroundings = found.digest;
    const stamp = content.type === "unreadable" ? undefined : source.stamp;
    if (facts) scanned.push({ facts, stamp, isCached: false });
  }
  return scanned;
}

/** A file's exports are read when another file first asks for them, and are then cached with its facts. */
function filesOf(tree: Tree, scanned: Map<string, Scanned>): Omit<ProjectFiles, "importRoots"> {
  let paths: Set<string> | undefined;
  const unscanned = new Map<string, unknown>();
  return {
    has: (file) => (paths ??= new Set(tree.paths)).has(file),
    async exportsOf(file) {
      const entry = scanned.get(file);
      const known = entry ? entry.facts.exports : unscanned.get(file);
      if (known !== undefined) return known;
      const content = tree.read(file);
      const exports = content.type === "bytes" ? await readExports(file, decode(content.bytes).text) : null;
      if (entry) Object.assign(entry, { facts: { ...entry.facts, exports }, isCached: false });
      else unscanned.set(file, exports);
      return exports;
    },
  };
}
