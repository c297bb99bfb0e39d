// Says which test files depend on each module, where one process has loaded them all.
import fs from "node:fs";
import { ImportGraph } from "../../../languages/javascript/runtime/imports.js";
import type { Observation } from "../../../model/protocol/observation.js";

/** A statement at the margin that calls, stores into an object or decorates, other than to import or export. */
const EFFECT =
  /^(?!(?:module\.)?exports\b|require\(|Object\.defineProperty\(exports\b)(?:@|[\w$][\w$.]*(?:\(|(?:\[.*\]|\.[\w$]+) *[|?+]*=(?!=))|(?:await|if|for|try)\b|export default [\w$.]+\()/m;

// Taken now, before it is watched or mocked.
const { readFileSync } = fs;

/**
 * A module counts against the test files whose imports lead to it, and against those whose imports cannot all be
 * followed. What no test file leads to counts against all, such as a set-up file. So does a module that may change
 * others as it loads, such as a plug-in that registers itself, and so does all that these import.
 */
export function attribute(
  observations: Observation[],
  testFiles: string[],
): (Observation & { files?: string[] })[] {
  const imports = new ImportGraph();
  const reaches = testFiles.map((file) => ({ file, ...imports.reachOf([file]) }));
  const read = observations.flatMap((each) => (each.how === "read" ? each.path : []));
  const shared = imports.reachOf(
    read.filter(
      (path) =>
        !reaches.some(({ files }) => files.has(path)) || (!testFiles.includes(path) && hasEffects(path)),
    ),
  );
  return observations.map((each) => {
    if (each.how !== "read" || shared.files.has(each.path)) return each;
    const isTestFile = testFiles.includes(each.path);
    if (!shared.isComplete && !isTestFile) return each;
    const dependents = reaches.filter(
      ({ files, isComplete }) => files.has(each.path) || (!isComplete && !isTestFile),
    );
    return { ...each, files: dependents.map(({ file }) => file) };
  });
}

function hasEffects(path: string): boolean {
  try {
    return EFFECT.test(readFileSync(path, "utf8"));
  } catch {
    return false;
  }
}
