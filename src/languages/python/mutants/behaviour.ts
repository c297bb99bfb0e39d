// Reduces Python to what it does, leaving out comments, docstrings, annotations and layout.
import { tokenize } from "../outline/tokenizer.js";

const TOKEN =
  /#.*|\\\n|(?:[a-zA-Z]{1,2})?(?:"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*')|[\p{L}\p{N}_]+|->|[-+*/%<>=!&|^:]=|\S/gu;
const DOCSTRING = /^[ru]?["'][^]*["']$/i;
const TYPING_IMPORT =
  /^(?:import|from) (?:typing|typing_extensions|collections \. abc)\b|^from __future__ import annotations$/;
const TYPES_ONLY = /^if (?:\w+ \. )?TYPE_CHECKING$/;
const OVERLOAD = /^@ (?:\w+ \. )?overload$/;
/** These build a class from its annotations, so a name that is only annotated is a field. */
const HAS_FIELDS = /\b(?:dataclass|NamedTuple|pydantic|attrs?\.(?:s|define|frozen)|msgspec)\b/;

const MOST_REMEMBERED = 50_000;

/** A file is reduced once for each hunk, and nearly all its statements are then the same. */
const reductions = [new Map<string, string>(), new Map<string, string>()];

export function behaviourOf(text: string): string | undefined {
  const { statements, fault } = tokenize(text);
  if (fault) return undefined;
  const [lines, indents, hasFields] = [[] as string[], [] as number[], HAS_FIELDS.test(text)];
  let [skippedBelow, isOverload] = [Infinity, false];
  for (const { start, end, indent } of statements) {
    if (indent > skippedBelow) continue;
    while ((indents.at(-1) ?? -1) >= indent) indents.pop();
    indents.push(indent);
    const line = reduced(text.slice(start, end), hasFields);
    const isTypesOnly: boolean = isOverload || OVERLOAD.test(line) || TYPES_ONLY.test(line);
    isOverload = isTypesOnly && line.startsWith("@");
    skippedBelow = isTypesOnly ? indent : Infinity;
    if (line && !isTypesOnly && !TYPING_IMPORT.test(line)) lines.push(`${indents.length} ${line}`);
  }
  return lines.join("\n");
}

/** Empty for a docstring. */
function reduced(statement: string, hasFields: boolean): string {
  const known = reductions[Number(hasFields)]!;
  if (!known.has(statement)) {
    const tokens = tokensOf(statement);
    const isDocstring = tokens.length === 1 && DOCSTRING.test(tokens[0]!);
    if (known.size === MOST_REMEMBERED) known.clear();
    known.set(statement, isDocstring ? "" : withoutAnnotations(tokens, hasFields).join(" "));
  }
  return known.get(statement)!;
}

function tokensOf(statement: string): string[] {
  return [...statement.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const isTrailingComma = token === "," && /^,\s*\n\s*[)\]}]/.test(statement.slice(index, index + 200));
    if (isTrailingComma || token[0] === "#" || token[0] === "\\") return [];
    return /^\w*'[^"]*'$/.test(token) ? token.replaceAll("'", '"') : token;
  });
}

/** Empty for a statement that only annotates a name. */
function withoutAnnotations(tokens: string[], hasFields: boolean): string[] {
  const isDefinition = tokens[0] === "def" || tokens[1] === "def";
  const colon = tokens.findIndex((token) => !/^(?:[\p{L}\p{N}_]+|\.)$/u.test(token));
  if (!isDefinition && (hasFields || tokens[colon] !== ":" || tokens.slice(0, colon).includes("lambda")))
    return tokens;
  const level = Number(isDefinition);
  let depth = 0;
  let place: "name" | "annotation" | "value" = "name";
  const kept = tokens.filter((token) => {
    if (")]}".includes(token)) depth--;
    if (depth < level) place = place === "value" || token === ")" ? "name" : place;
    if (depth === level && token === ":" && place === "name") place = "annotation";
    else if (depth === level && token === "=") place = "value";
    else if (depth === 1 && isDefinition && token === ",") place = "name";
    if ("([{".includes(token)) depth++;
    return place !== "annotation";
  });
  if (!isDefinition) return kept.includes("=") ? kept : [];
  return kept.includes("->") ? kept.slice(0, kept.indexOf("->")) : kept;
}
