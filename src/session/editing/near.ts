// Finds the top-level statement above which a declaration belongs. The convention's other readers see no indented block.
import { codeOf, depthChange } from "../../mutation/falsifiers/following/tokens.js";
import { lineFinder } from "../../parser/regions.js";

interface TopLevel {
  /** Of its first decorator, if it has any. */
  line: number;
  /** What it defines. */
  name: string | undefined;
  isImport: boolean;
}

const IMPORT =
  /^(?:import\b|from \S.* import\b|package\b|use\b|using\b|require\b|# include\b|export (?:type )?[*{].* from\b|""|[^{]*= require \(|(?:const|let|var) \{.*\} = require \()/;
const DEFINED = /^(?:\w+ )*?(?:def|class|function|func|fn|fun|const|let|var|type) (?:\* |\( [^)]*\) )?(\w+)/;

/** The line of the top-level statement that holds this one. */
export function topLevelAround(file: string, text: string, line: number): number | undefined {
  return topLevelIn(file, text).findLast((each) => each.line <= line)?.line;
}

/** The line of the definition that the first of the texts to name one names, else of the first code below the imports. */
export function definitionNamedIn(file: string, text: string, mentions: string[]): number | undefined {
  const all = topLevelIn(file, text);
  const code = all.filter(({ isImport }) => !isImport);
  const named = mentions
    .flatMap((mention) => mention.match(/\w+/g) ?? [])
    .map((word) => code.find(({ name }) => name === word))
    .find(Boolean);
  const firstDefinition = code.find(({ name }) => name !== undefined);
  return (named ?? firstDefinition ?? all[all.findLastIndex(({ isImport }) => isImport) + 1])?.line;
}

function topLevelIn(file: string, text: string): TopLevel[] {
  const { tokens, statements } = codeOf(file, text);
  const lineAt = lineFinder(text);
  const found: TopLevel[] = [];
  let [depth, decorated] = [0, undefined as number | undefined];
  for (const { from, to, indent } of statements) {
    const own = tokens.slice(from, to);
    const header = own.map(({ key }) => key).join(" ");
    if (depth === 0 && indent === "" && !/^(?:else|except|finally|catch)\b/.test(header)) {
      const line = decorated ?? lineAt(own[0]!.start);
      decorated = header.startsWith("@") ? line : undefined;
      if (decorated === undefined)
        found.push({ line, name: DEFINED.exec(header)?.[1], isImport: IMPORT.test(header) });
    }
    for (const token of own) depth = Math.max(0, depth + depthChange(token));
  }
  return found;
}
