// How JavaScript and TypeScript are read. The compiler's parser is loaded only for a file that needs it.
import type { ReadingRules, TestSample } from "../reading.js";
import { moduleRules } from "./outline/modules.js";

const test: TestSample["test"] = (stem) => ({
  name: `test_${stem}`,
  text: `export function test_${stem}() {}\n`,
});

export const reading: ReadingRules = {
  reader: { load: async () => (await import("./outline/read.js")).readJavascript },
  skim: (head) => (head.split("\n").some(mayOpenRegion) ? undefined : []),
  isHollow: (file) => /\.d\.[cm]?ts$/.test(file),
  headPart: /[^\S\n]*(?:#!.*|\/\/.*|\/\*(?:(?!\*\/)[^])*\*\/[^\S\n]*)?\n/y,
  pinned: /@(?:jest|vitest)-environment|@(?:flow|jsx)/i,
  aboutNextLine: /next-line|@ts-(?:expect-error|ignore)|prettier-ignore|ignore next/,
  tests: {
    inHelpers: true,
    imports: moduleRules,
    samples: [
      { dialect: "javascript", extensions: ["js", "jsx", "mjs", "cjs"], file: "tests/planted.test.js", test },
      { dialect: "typescript", extensions: ["ts", "tsx", "mts", "cts"], file: "tests/planted.test.ts", test },
    ],
  },
};

/** A template, JSX, a continued string or a block comment could run on past this line. */
function mayOpenRegion(line: string): boolean {
  return /[`<\\]|\/\*/.test(line) && !line.trimStart().startsWith("//");
}
