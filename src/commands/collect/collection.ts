// Puts entries in the collection point's order, and derives its edges from their fields.
import type { CollectedEntry, Collection } from "./report.js";
import { isUnknown, listOf } from "../../model/declaration.js";

const EDGE_KINDS = new Map([
  ["boundaries", "risk"],
  ["call", "calls"],
  ["covers", "covers"],
  ["exposes", "exposes"],
  ["owner", "owns"],
  ["proves", "claims_proves"],
  ["requires", "requires"],
]);

export function collectionOf(repo: string, entries: CollectedEntry[], gaps: Collection["gaps"]): Collection {
  const declarations = sortedBy(entries, ({ file, block, id }) => [file, block, id]);
  const edges = declarations.flatMap(({ id, block, fields }) =>
    [...EDGE_KINDS].flatMap(([field, kind]) =>
      targetsOf(field, fields[field]).map((to) => ({
        from: id,
        to,
        kind,
        source_block: block,
        source_id: id,
      })),
    ),
  );
  return {
    repo,
    declarations,
    gaps: sortedBy(gaps, ({ file }) => [file]),
    edges: sortedBy(edges, ({ source_block, source_id, kind, to }) => [source_block, source_id, kind, to]),
  };
}

function targetsOf(field: string, value: string | undefined): string[] {
  if (!value || isUnknown(value)) return [];
  // A check's call may be a test's title, whose commas separate nothing.
  return field === "call" ? [value] : listOf(value);
}

/** By code point, which no locale changes, and which is the order of UTF-8's bytes. */
function sortedBy<Item>(items: Item[], keysOf: (item: Item) => string[]): Item[] {
  return items
    .map((item) => ({ item, key: Buffer.from(keysOf(item).join("\0")) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .map(({ item }) => item);
}
