// What mutation needs to know of Python.
import type { MutatingRules } from "../mutating.js";
import { doctestsIn } from "./outline/doctests.js";
import { tokenize } from "./outline/tokenizer.js";

/** From the header of pytest's section to the next header that is not pytest's. */
const PYTEST_SECTION = /^\[(?:tool[.:])?pytest\b.*(?:\n(?!\[).*)*|^pytest\..*/gm;

export const mutating: MutatingRules = {
  vocabulary: {
    absentValue: /^(?:None|b?'')$/,
    sawAbsent: /^(?:AssertionError: )?(?:assert None\b|None != |unexpectedly None|None is not true)/,
    askedForAnything:
      /^(?:AssertionError: )?(?:assert None(?: (?:is not|!=) None)?$|unexpectedly None|None is not true)/m,
    embeddedTest: /(?:^|\.)__doc__$/,
    crashDump: /Traceback \(most recent call last\)/,
    anyReturn: /\breturn\b|\blambda\b/,
    emptyReturn:
      /(?:\breturn\b|\blambda\b[^:\n]*:)[ \t]*(?:None|b?""|b?''|\[\]|\{\}|\(\))?[ \t]*(?=[;)#\n]|$)/,
    throwing: /\braise\b/,
    failsOnAnyError: /\bfail\(|\braise\b|\bassert (?:False|0)\b/,
    comparators: /^__(?:eq|ne|hash|repr)__$/,
  },
  testSettingsIn(file, text) {
    if (/(?:^|\/)(?:\.?pytest\.(?:ini|toml)|conftest\.py)$|\.ambr$/.test(file)) return text;
    if (file.endsWith(".py") && /=\s*CHECKS\b/.test(text))
      return doctestsIn(text, tokenize(text).statements)
        .map(({ docstring }) => docstring)
        .join("\n");
    const mayHoldThem = /(?:^|\/)(?:pyproject\.toml|tox\.ini|setup\.cfg)$/.test(file);
    return mayHoldThem ? (text.match(PYTEST_SECTION) ?? []).join("\n") : undefined;
  },
  behaviourOf: async (_file, text) => (await import("./mutants/behaviour.js")).behaviourOf(text),
  openReader: async (root, config) => (await import("./mutants/reader.js")).openReader(root, config),
  openRedirection: async (root, config) =>
    (await import("./mutants/redirection.js")).openRedirection(root, config),
};
