// Answers go to definition, references and workspace symbols.
import { type Location, type Range, type SymbolInformation, SymbolKind } from "vscode-languageserver/node";
import { checksIn } from "../../audit/file-checks.js";
import { type Declaration, provenBy, requirementsOf } from "../../model/declaration.js";
import { groupBy } from "../../model/lists/group-by.js";
import { contractOfFile } from "../../mutation/falsifiers/names.js";
import type { Project } from "../../session/reading/project.js";
import { type Cursor, idsInLine, mentionAt } from "./cursor.js";
import { lineAt, rangeInLine, rangeOfId, rangeOfValue, textAt } from "./places.js";
import type { Workspace } from "./workspace.js";

const MOST_SYMBOLS = 500;

interface WordsInFile {
  file: string;
  range: Range;
}

export function definitions(workspace: Workspace, cursor: Cursor): Location[] {
  const { project, file } = cursor;
  const mention = mentionAt(cursor);
  const id = mention?.id ?? contractOfFile(file);
  if (id === undefined) return [];
  return locations(
    workspace,
    mention?.field === "call" ? testOf(project, file, id) : declarationsOf(project, id),
  );
}

export function references(workspace: Workspace, cursor: Cursor, includesDeclaration: boolean): Location[] {
  const { project } = cursor;
  const id = mentionAt(cursor)?.id;
  if (id === undefined) return [];
  const { tree, graph } = project;
  const naming = (entries: Declaration[], field: string, idsOf: typeof provenBy): WordsInFile[] =>
    entries
      .filter((entry) => idsOf(entry).includes(id))
      .map((entry) => {
        const source = textAt(tree, entry.file);
        return {
          file: entry.file,
          range: rangeOfValue(source, entry, field, id) ?? rangeOfId(source, entry),
        };
      });
  return locations(workspace, [
    ...(includesDeclaration ? declarationsOf(project, id) : []),
    ...naming(graph.checks, "proves", provenBy),
    ...naming(graph.contracts, "requires", requirementsOf),
    ...falsifiersNaming(project, id),
  ]);
}

/** The query's letters have to stand in the id in their order, as editors expect of a search for symbols. */
export function symbols(workspace: Workspace, { graph, tree }: Project, query: string): SymbolInformation[] {
  const typed = query.toLowerCase();
  const letters = typed.replace(/\s/g, "").split("");
  const matches = ({ id }: Declaration): boolean => {
    let at = 0;
    return letters.every((letter) => (at = id.toLowerCase().indexOf(letter, at) + 1) > 0);
  };
  const holdsQuery = ({ id }: Declaration): number => Number(id.toLowerCase().includes(typed));
  const contracts = new Set(graph.contracts);
  const found = [...graph.contracts, ...graph.checks]
    .filter(matches)
    .sort((a, b) => holdsQuery(b) - holdsQuery(a))
    .slice(0, MOST_SYMBOLS);
  return [...groupBy(found, ({ file }) => file)].flatMap(([file, entries]) => {
    const source = textAt(tree, file);
    return entries.map((entry) => ({
      name: entry.id,
      kind: contracts.has(entry) ? SymbolKind.Interface : SymbolKind.Function,
      containerName: contracts.has(entry) ? "CONTRACTS" : "CHECKS",
      location: { uri: workspace.uriOf(file), range: rangeOfId(source, entry) },
    }));
  });
}

function declarationsOf({ graph, tree }: Project, id: string): WordsInFile[] {
  return [...graph.contracts, ...graph.checks]
    .filter((entry) => entry.id === id)
    .map((entry) => ({ file: entry.file, range: rangeOfId(textAt(tree, entry.file), entry) }));
}

function testOf({ sources, tree }: Project, file: string, id: string): WordsInFile[] {
  const { checks, resolver } = checksIn(sources.find((facts) => facts.file === file)!);
  const resolution = resolver.resolve(checks.find((check) => check.id === id)?.fields["call"] ?? "");
  if ("reason" in resolution) return [];
  const { target, covers } = resolution;
  const source = textAt(tree, file);
  const places =
    target.type === "suite"
      ? [{ line: target.line, name: target.path.at(-1) }]
      : covers.map(({ of, names }) => ({ line: of.line, name: names.at(-1) }));
  return [...new Map(places.map((place) => [place.line, place])).values()].map(({ line, name }) => ({
    file,
    range: rangeInLine(source, line, name ?? ""),
  }));
}

/** The contract's own falsifiers, and the ids under `also` in those of others. */
function falsifiersNaming(project: Project, id: string): WordsInFile[] {
  const { tree, falsifiers } = project;
  const own = (falsifiers.get(id) ?? []).map(({ file, line, why }) => ({
    file,
    range: rangeInLine(textAt(tree, file), line, why),
  }));
  const others = [...falsifiers.values()].flat().filter(({ also }) => also.includes(id));
  const inAlso = [...new Set(others.map(({ file }) => file))].flatMap((file) => {
    const source = textAt(tree, file);
    return source.text
      .split("\n")
      .flatMap((_, at) =>
        /^[\s-]*(?:also:|[^\s:]+\s*$)/.test(lineAt(source, at + 1)) ? idsInLine(project, source, at) : [],
      )
      .filter((mention) => mention.id === id)
      .map(({ range }) => ({ file, range }));
  });
  return [...own, ...inAlso];
}

function locations(workspace: Workspace, all: WordsInFile[]): Location[] {
  return all.map(({ file, range }) => ({ uri: workspace.uriOf(file), range }));
}
