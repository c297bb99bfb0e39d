// A collection point as the TypeScript module that the convention's tools read.
import type { Collection } from "./report.js";
import { unicodeEscape } from "../../formats/terminal.js";

/** Sorted keys and ASCII only, as the convention's own collector writes it, so that changing tools changes no line. */
export function collectionModule(collection: Collection, importPath: string): string {
  const payload = JSON.stringify(collection, withSortedKeys, 2).replace(/[^\n -~]/g, unicodeEscape);
  const header = `import { defineMsdmdCollection } from ${JSON.stringify(importPath)};`;
  return `${header}\n\nexport default defineMsdmdCollection(${payload});\n`;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
