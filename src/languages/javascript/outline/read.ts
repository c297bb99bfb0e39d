// The JavaScript and TypeScript reader. Importing it loads the compiler's parser.
import type { Reader } from "../../reading.js";
import { lineFinder } from "../../../parser/regions.js";
import { moduleExports } from "./exports.js";
import { javascriptOutline } from "./outline.js";
import { javascriptRegions, parseSource, syntaxFault } from "./syntax.js";

export const readJavascript: Reader = (text, file) => {
  const source = parseSource(text, file);
  const lineAt = lineFinder(text);
  return {
    regions: () => javascriptRegions(source),
    outline: (surroundings) => javascriptOutline(source, lineAt, surroundings),
    exports: () => moduleExports(source),
    fault: syntaxFault(source, lineAt),
  };
};
