// The reader of single-file components. Importing it loads the compiler's parser.
import { lineFinder, type Region } from "../../../parser/regions.js";
import type { Reader } from "../../reading.js";
import { scriptsIn } from "../component-scripts.js";
import { javascriptRegions, parseSource, syntaxFault } from "./syntax.js";

export const readComponent: Reader = (text) => {
  const lineAt = lineFinder(text);
  const scripts = scriptsIn(text).map((script) => ({
    ...script,
    source: parseSource(text.slice(script.start, script.end), `script.${script.extension}`),
  }));
  return {
    regions: () => [
      ...scripts.flatMap(({ start, source }, at) => [
        ...markupRegions(text, scripts[at - 1]?.end ?? 0, start),
        ...javascriptRegions(source).map((region) => shifted(region, start)),
      ]),
      ...markupRegions(text, scripts.at(-1)?.end ?? 0, text.length),
    ],
    outline: () => ({ callables: [], registrations: [], suites: [] }),
    fault: scripts.map(({ start, source }) => syntaxFault(source, (at) => lineAt(start + at))).find(Boolean),
  };
};

/** Markup is data, since a page may show a block as an example. Its comments, and a style's, are read as comments. */
function markupRegions(text: string, from: number, to: number): Region[] {
  const regions: Region[] = [];
  let start = from;
  for (const { 0: comment, index } of text.slice(from, to).matchAll(/<!--[^]*?-->|^[ \t]*\/\*[^]*?\*\//gm)) {
    regions.push({ kind: "string", start, end: from + index });
    start = from + index + comment.length;
    regions.push({ kind: "comment", start: from + index, end: start });
  }
  return [...regions, { kind: "string", start, end: to }];
}

function shifted({ kind, start, end }: Region, by: number): Region {
  return { kind, start: start + by, end: end + by };
}
