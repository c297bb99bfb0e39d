// Which files, classes and functions pytest collects.
import {
  type CollectingRules,
  isTestCase,
  type NameTest,
  testFlagIn,
} from "../../languages/python/outline/rules.js";
import type { Discovery } from "../discovery.js";
import { matchesPath, matchesWildcard } from "./patterns.js";
import { type PytestSettings, SETTINGS_FILES, readSettings } from "./settings.js";

const TEST_FILE = /(?:^|\/)test_[^/]*$|_test\.py$/;

export const discovery: Discovery<CollectingRules<PytestSettings>, PytestSettings> = {
  claims(file, settings) {
    if (!settings) return TEST_FILE.test(file) || undefined;
    const { folder, python_files: patterns, testpaths, norecursedirs = [] } = settings;
    const path = file.slice(folder.length);
    if (testpaths?.includes(path)) return true;
    const start = testpaths ? testpaths.find((each) => path.startsWith(each)) : "";
    if (start === undefined || /(?:^|\/)conftest\.py$/.test(path)) return false;
    const folders = [...file.matchAll(/\//g)].flatMap(({ index }) =>
      index >= folder.length + start.length ? file.slice(0, index) : [],
    );
    if (folders.some((each) => norecursedirs.some((pattern) => matchesPath(pattern, each)))) return false;
    return patterns
      ? patterns.some((pattern) => matchesPath(pattern, file))
      : TEST_FILE.test(file) || undefined;
  },
  supportFiles: /(?:^|\/)conftest\.py$/,
  settings: { files: SETTINGS_FILES, read: readSettings },
  rules: {
    inModule: (settings) => named(settings?.python_functions ?? ["test"]),
    inClass(definition, settings) {
      const { name, members } = definition;
      // pytest leaves a TestCase to unittest's rules.
      if (
        isTestCase(definition) ||
        members.some((each) => each.name === "__init__" || each.name === "__new__")
      )
        return undefined;
      const isCollected = testFlagIn(members) ?? named(settings?.python_classes ?? ["Test"])(name);
      return isCollected ? named(settings?.python_functions ?? ["test"]) : undefined;
    },
  },
};

/** Each pattern is a prefix, or a wildcard pattern. */
function named(patterns: string[]): NameTest {
  return (name) =>
    patterns.some((each) => name.startsWith(each) || (/[*?[]/.test(each) && matchesWildcard(each, name)));
}
