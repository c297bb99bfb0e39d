// Adds to a user's YAML file by inserting lines, so that its comments and layout stay as they are.
import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, isSeq, parseDocument, stringify } from "yaml";
import { extend, linesOf, manual, type Step } from "./step.js";

/** A list is added to the start of the list at `keys`. What lines alone cannot add is left to the user. */
export function addToYaml(path: string, note: string, keys: string[], value: object): Step {
  const lines = linesOf(path)!;
  const text = lines.join("\n");
  const document = parseDocument(text, { logLevel: "silent" });
  const byUser = manual(path, "init cannot add to this file safely; add the like of", yamlLines(keys, value));
  if (!/\.ya?ml$/.test(path) || document.errors.length > 0) return byUser;

  const depth = keys.findLastIndex((_, at) => document.hasIn(keys.slice(0, at + 1))) + 1;
  const parent = document.getIn(keys.slice(0, depth), true);
  // Below an empty key, above a collection's first item, or at the end for a new top-level key.
  const offset = isMap(parent) || isSeq(parent) || isScalar(parent) ? parent.range![0] : 0;
  const above = text.slice(0, offset).split("\n");
  const isEmpty = isScalar(parent);
  const column = isEmpty ? above.at(-1)!.search(/\S/) + 2 : above.at(-1)!.length;
  let after = depth === 0 ? lines.length : above.length - (isEmpty ? 0 : 1);
  // A comment above the first item stays with it.
  while (depth > 0 && !isEmpty && lines[after - 1]?.trimStart().startsWith("#")) after--;
  const added = yamlLines(keys.slice(depth), value).map(
    (line) => " ".repeat(depth === 0 ? 0 : column) + line,
  );

  const result = parseDocument(lines.toSpliced(after, 0, ...added).join("\n"), { logLevel: "silent" });
  const isExact =
    result.errors.length === 0 && isDeepStrictEqual(result.toJS(), merged(document.toJS(), keys, value));
  return isExact ? extend(path, note, after, added) : byUser;
}

function yamlLines(keys: string[], value: object): string[] {
  return stringify(merged(undefined, keys, value), { lineWidth: 0 })
    .trimEnd()
    .split("\n");
}

function merged(existing: unknown, [key, ...keys]: string[], value: object): unknown {
  if (key === undefined) return Array.isArray(existing) ? [value, existing].flat() : value;
  const map = (existing ?? {}) as Record<string, unknown>;
  return { ...map, [key]: merged(map[key], keys, value) };
}
