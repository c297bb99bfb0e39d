// Says which test files depend on each module, where one process has loaded them all.
import { ImportGraph } from "../../../languages/javascript/runtime/imports.js";
import type { Observation } from "../../../model/protocol/ride.js";

/**
 * A module counts against the test files whose imports lead to it, and against those whose imports cannot all be
 * followed. What no test file leads to counts against all, such as a set-up file, and so does all that it imports.
 */
export function attribute(
  observations: Observation[],
  testFiles: string[],
): (Observation & { files?: string[] })[] {
  const imports = new ImportGraph();
  const reaches = testFiles.map((file) => ({ file, ...imports.reachOf([file]) }));
  const read = observations.flatMap((each) => (each.how === "read" ? each.path : []));
  const shared = imports.reachOf(read.filter((path) => !reaches.some(({ files }) => files.has(path))));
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
