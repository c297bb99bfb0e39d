// How Python is read, with no interpreter.
import type { ReadingRules } from "../reading.js";
import { moduleRules } from "./outline/modules.js";
import { readPython } from "./outline/read.js";
import { tokenize } from "./outline/tokenizer.js";

export const reading: ReadingRules = {
  reader: readPython,
  skim(head) {
    // A fault means that the last fence is inside a string or brackets, which end further down.
    const { regions, fault } = tokenize(head);
    return fault ? undefined : regions;
  },
  // Python takes `µ` and `μ`, or an accent composed and not, for the same name.
  normaliseCall: (call) => call.normalize("NFKC"),
  headPart: /[^\S\n]*(?:#.*|[ru]?("""|''')(?:\\[^]|[^\\])*?\1[^\S\n]*(?:#.*)?)?\n/iy,
  pinned: /^\s*[ru]?(?:"""|''')/i,
  tests: {
    obstacles: {
      "not-collected": [
        "is not a test method that pytest or unittest would collect",
        "name it test…, in a TestCase or a Test… class without __init__",
      ],
    },
    inHelpers: false,
    imports: moduleRules,
    samples: [
      {
        dialect: "python",
        extensions: ["py"],
        file: "tests/test_planted.py",
        // A TestCase is collected whatever the project's settings say of names.
        test: (stem) => ({
          name: `Case_${stem}.test_it`,
          text: `class Case_${stem}(unittest.TestCase):\n    def test_it(self):\n        pass\n`,
        }),
      },
    ],
  },
};
