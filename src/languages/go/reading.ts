// How Go is read, with no toolchain.
import { lineFinder } from "../../parser/regions.js";
import type { Reader, ReadingRules } from "../reading.js";
import { functionsIn, regionsOf, unclosedIn } from "./outline.js";

/** The go command passes over these folders, and files whose names start like them. */
const PASSED_OVER = /(?:^|\/)(?:testdata\/|vendor\/|[_.])/;

const readGo: Reader = (text, file) => {
  const regions = regionsOf(text);
  const unclosed = unclosedIn(text, regions);
  return {
    regions: () => regions,
    outline: () => ({
      callables: functionsIn(text, PASSED_OVER.test(file) ? "" : file),
      registrations: [],
      suites: [],
    }),
    fault:
      unclosed === undefined
        ? undefined
        : { line: lineFinder(text)(unclosed), message: "a string or comment is never closed" },
  };
};

export const reading: ReadingRules = {
  reader: readGo,
  headPart: /[^\S\n]*(?:\/\/.*|\/\*(?:(?!\*\/)[^])*\*\/[^\S\n]*)?\n/y,
  pinned: /^\/\/(?:go:build| \+build)/,
  aboutNextLine: /^\/\/ Package /,
  tests: {
    inHelpers: false,
    samples: [
      {
        dialect: "go",
        extensions: ["go"],
        file: "planted_test.go",
        test: (stem) => ({ name: `Test_${stem}`, text: `func Test_${stem}(t *testing.T) {}\n` }),
      },
    ],
  },
};
