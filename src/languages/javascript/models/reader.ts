// Finds JavaScript witnesses, calls them, and measures what they cover.
import type { ModelReader } from "../../models.js";
import { coverageIn } from "./coverage.js";
import { witnessesIn } from "./discover.js";

/** Other runners rewrite each module out of Node's sight, so V8's offsets would point at the wrong statements. */
const MEASURABLE = [undefined, "node:test", "tap"];

export const reader: ModelReader = {
  witnessesIn,
  fuzzingCall(name, sizes, resultFile) {
    const save = `globalThis.process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(resultFile)}, JSON.stringify(result))`;
    // The symbol carries the version of the result's shape, so an installed pretense with another gives no function.
    return `${name}?.[Symbol.for("msdmd.pretense.survey.1")]?.bind(null, ${JSON.stringify(sizes)}, (result) => ${save})`;
  },
  coverageObstacle({ id, file, framework }) {
    if (MEASURABLE.includes(framework)) return undefined;
    const runner = framework === "vitest" || framework === "jest" ? "vitest or jest" : framework;
    return `coverage cannot be measured under ${runner}; move ${id} from ${file} to a file of its own`;
  },
  coverageEnvironment: (folder) => ({ NODE_V8_COVERAGE: folder }),
  coverageIn,
};
