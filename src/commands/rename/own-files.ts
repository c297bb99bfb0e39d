// Renames an id in msdmd's own files: the baseline, the waivers of the configuration, and the falsifiers.
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { isScalar, parseDocument, visit } from "yaml";
import { asWord, idSlotsOf, keyOf, parseBaseline, wordsOf } from "../../audit/baseline/format.js";
import { BASELINE_FILE, type GapIdentity } from "../../model/baseline.js";
import { UsageError } from "../../model/usage-error.js";
import { readFalsifierFiles } from "../../mutation/falsifiers/list.js";
import { falsifierFileOf } from "../../mutation/falsifiers/names.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { Tree } from "../../project/tree.js";
import { editableText } from "../../session/editing/files.js";
import type { EditableText, FileEdit, TextEdit } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import { readBaseline } from "../../session/stored-baseline.js";

export interface Renaming {
  from: string;
  to: string;
  kind: "contract" | "check";
}

export function baselineRenames(tree: Tree, renaming: Renaming): FileEdit[] {
  const entries = readBaseline(tree, "refuse")?.entries;
  if (!entries) return [];
  const source = editableText(tree, BASELINE_FILE);
  const edits = entries.flatMap((entry) =>
    slotsNaming(entry, renaming).map((slot) => {
      const offset = source.startOfLine(entry.line - 1);
      const { start, end } = wordsOf(source.text.slice(offset, source.startOfLine(entry.line)))[slot + 1]!;
      return source.replace(offset + start, offset + end, asWord(renaming.to));
    }),
  );
  return [{ file: BASELINE_FILE, edits }];
}

export function waiverRenames({ tree, config }: Project, renaming: Renaming): FileEdit[] {
  const lists = renaming.kind === "check" ? (["skipped", "changes"] as const) : (["changes"] as const);
  return lists.flatMap((list) =>
    Object.keys(config.waivers[list]).flatMap((key) => {
      const renamed = key === renaming.from ? renaming.to : renamedLine(key, renaming);
      if (renamed === undefined) return [];
      if (Object.hasOwn(config.waivers[list], renamed))
        throw new UsageError(
          `${CONFIG_FILE} has a waiver for ${renamed} already, in waivers.${list}; delete it first`,
        );
      const source = editableText(tree, CONFIG_FILE);
      const property = findNodeAtLocation(parseTree(source.text)!, ["waivers", list, key])!.parent!;
      const { offset, length } = property.children![0]!;
      return { file: CONFIG_FILE, edits: [source.replace(offset, offset + length, JSON.stringify(renamed))] };
    }),
  );
}

export async function falsifierRenames(tree: Tree, { from, to, kind }: Renaming): Promise<FileEdit[]> {
  if (kind === "check") return [];
  const files = await readFalsifierFiles(tree);
  const target = falsifierFileOf(to);
  if (files.some(({ file, contract }) => contract === to || (file === target && contract !== from)))
    throw new UsageError(`${target} exists already; delete it, or choose another id`);
  return files.flatMap(({ file, contract, falsifiers, fault }) => {
    if (fault && (contract === from || editableText(tree, file).text.includes(from)))
      throw new UsageError(
        `${file}:${fault.line} ${fault.message}; mend that first, so that no reference is missed`,
      );
    const isNamed = falsifiers.some(({ also }) => also.includes(from));
    const edits = isNamed ? alsoRenames(editableText(tree, file), from, to) : [];
    return { file, edits, ...(contract === from && { movesTo: target }) };
  });
}

function alsoRenames(source: EditableText, from: string, to: string): TextEdit[] {
  const edits: TextEdit[] = [];
  visit(parseDocument(source.text, { schema: "failsafe" }), {
    Pair(_, { key, value }) {
      if (!isScalar(key) || key.value !== "also") return;
      visit(value as Parameters<typeof visit>[0], {
        Scalar(__, { value: id, range }) {
          if (id !== from) return;
          const quote = /["']/.exec(source.text[range![0]]!)?.[0] ?? (to.endsWith(":") ? '"' : "");
          edits.push(source.replace(range![0], range![1], quote + to + quote));
        },
      });
    },
  });
  return edits;
}

/** A waiver of the baseline's growth has the baseline's line for its key. */
function renamedLine(key: string, renaming: Renaming): string | undefined {
  let entry: GapIdentity | undefined;
  try {
    [entry] = parseBaseline(key, "refuse").entries;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
  const slots = entry ? slotsNaming(entry, renaming) : [];
  if (!entry || slots.length === 0) return undefined;
  return keyOf({ ...entry, names: entry.names.map((name, at) => (slots.includes(at) ? renaming.to : name)) });
}

function slotsNaming(entry: GapIdentity, { from, kind }: Renaming): number[] {
  return idSlotsOf(entry.kind, kind).filter((slot) => entry.names[slot]!.normalize() === from.normalize());
}
