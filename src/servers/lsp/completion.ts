// Completes field names, contract ids and calls. It goes by lines, since a block that is being typed seldom parses.
import { type CompletionItem, CompletionItemKind } from "vscode-languageserver/node";
import { callsOffered } from "../../audit/calls/file-tests.js";
import { checksIn } from "../../audit/file-checks.js";
import { type BlockName, FIELDS } from "../../model/declaration.js";
import { fenceIn } from "../../parser/fences.js";
import type { Cursor } from "./cursor.js";
import { textAt } from "./places.js";

const COMMENT_MARKS = /^[\s#/*-]*/;

export function completions({ project, file, position }: Cursor): CompletionItem[] {
  const lines = textAt(project.tree, file).text.split("\n");
  const bare = lines.map((line) => line.replace(COMMENT_MARKS, ""));
  const block = blockAround(bare, position.line);
  if (!block) return [];
  const typed = (lines[position.line] ?? "").slice(0, position.character).replace(COMMENT_MARKS, "");
  const replacing = (start: string, item: CompletionItem, newText = item.label): CompletionItem => {
    const range = { start: { ...position, character: position.character - start.length }, end: position };
    return { ...item, textEdit: { range, newText } };
  };

  const [, field, value = ""] = /^(\w+)\s*:\s*(.*)$/.exec(typed) ?? [];
  // Straight after the colon, the value needs its space.
  const spaced = (label: string): string => (value === "" && typed.endsWith(":") ? ` ${label}` : label);
  if (field === undefined) {
    if (!/^\w*$/.test(typed)) return [];
    const used = fieldsOfEntry(bare, position.line);
    return ["id", ...FIELDS[block].required, ...FIELDS[block].optional]
      .filter((name) => !used.has(name))
      .map((label, at) =>
        replacing(typed, { label, kind: CompletionItemKind.Field, sortText: `${at}` }, `${label}: `),
      );
  }
  if (field.toLowerCase() === (block === "CHECKS" ? "proves" : "requires")) {
    const listed = value.split(/[\s,]+/);
    const word = listed.pop()!;
    return project.graph.contracts
      .filter(({ id }) => !listed.includes(id))
      .map(({ id: label, fields }) =>
        replacing(
          word,
          { label, kind: CompletionItemKind.Reference, detail: fields["then"] ?? "" },
          spaced(label),
        ),
      );
  }
  const facts = project.sources.find((each) => each.file === file);
  if (field.toLowerCase() !== "call" || block !== "CHECKS" || !facts) return [];
  return callsOffered(checksIn(facts).resolver).map(({ call: label, type, line }) => {
    const kind = type === "suite" ? CompletionItemKind.Class : CompletionItemKind.Function;
    return replacing(value, { label, kind, detail: `line ${line}` }, spaced(label));
  });
}

function blockAround(lines: string[], at: number): BlockName | undefined {
  for (let line = Math.min(at, lines.length) - 1; line >= 0; line--) {
    const fence = fenceIn(lines[line]!);
    if (fence?.exact)
      return !fence.closes && Object.hasOwn(FIELDS, fence.name) ? (fence.name as BlockName) : undefined;
  }
  return undefined;
}

/** Those that the entry around this line has on its other lines. */
function fieldsOfEntry(lines: string[], at: number): Set<string> {
  const isBoundary = (line: string): boolean => /^id\s*:/i.test(line) || !!fenceIn(line)?.exact;
  const first = lines.findLastIndex((line, index) => index < at && isBoundary(line));
  const next = lines.findIndex((line, index) => index > at && isBoundary(line));
  const others = [...lines.slice(first + 1, at), ...lines.slice(at + 1, Math.max(next, at))];
  return new Set(others.flatMap((line) => /^(\w+)\s*:/.exec(line)?.[1]?.toLowerCase() ?? []));
}
