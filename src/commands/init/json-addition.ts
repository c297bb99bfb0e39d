// Adds one property to a user's JSON file by inserting text, so that the rest stays as it is.
import { readFileSync } from "node:fs";
import { findNodeAtLocation, type ParseError, parseTree } from "jsonc-parser";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { replaceRanges } from "../../project/encode.js";
import { create, keep, linesOf, manual, type Step } from "./step.js";

/** A property that is there already is kept, whatever its value. */
export function addToJson(path: string, note: string, keys: string[], value: unknown): Step {
  const whole = JSON.stringify(nested(keys, value), null, 2).split("\n");
  if (!linesOf(path)?.join("").trim()) return create(path, note, whole);
  const bytes = readFileSync(path);
  const text = normalise(decode(bytes).text);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors)!;
  const byUser = manual(path, "init cannot add to this file safely; add the like of", whole);
  if (errors.length > 0) return byUser;
  const depth = keys.findLastIndex((_, at) => findNodeAtLocation(root, keys.slice(0, at + 1))) + 1;
  if (depth === keys.length) return keep(path, note);
  const parent = findNodeAtLocation(root, keys.slice(0, depth))!;
  if (parent.type !== "object") return byUser;

  // The new property goes first, so that no line that is there needs a comma.
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lines = JSON.stringify(nested(keys.slice(depth), value), null, step)
    .split("\n")
    .slice(1, -1)
    .map((line) => step.repeat(depth) + line);
  const ending = parent.children!.length > 0 ? "," : `\n${step.repeat(depth)}`;
  const at = parent.offset + 1;
  const content = replaceRanges(bytes, [
    { start: at, end: at, replacement: `\n${lines.join("\n")}${ending}` },
  ]);
  return content ? { action: "extend", path, note, lines, content } : byUser;
}

function nested(keys: string[], value: unknown): unknown {
  return keys.reduceRight((inner, key) => ({ [key]: inner }), value);
}
