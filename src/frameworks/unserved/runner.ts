// Claims the test files of the runners that msdmd does not serve, so that no other runner fails to load them.
import { join } from "node:path";
import { IMPORTED, type RunnerKind } from "../../executor/runner.js";
import { signOf } from "../../languages/javascript/runner/installation.js";
import { unserved } from "./index.js";

/** The files that only this runner has, and its configuration, for those that supply `describe` and `it` as globals. */
const WITH_GLOBALS: Record<string, { files?: RegExp; configuration?: RegExp }> = {
  cypress: { files: /\.cy\.\w+$|(?:^|\/)cypress\// },
  jasmine: { configuration: /^(?:jasmine\.\w+|karma\.conf\.\w+)$/ },
};

export const runners = unserved.map(({ name, language, whyUnserved }): RunnerKind => ({
  name,
  language,
  matchScore(file, target, { root }) {
    const { files, configuration } = WITH_GLOBALS[name] ?? {};
    if (target.framework === name || (target.framework === "globals" && files?.test(file))) return IMPORTED;
    // A served runner with the same signs comes first.
    return configuration
      ? signOf({ name, oldest: 0, newest: 0, configuration }, join(root, file), target, root) - 0.5
      : 0;
  },
  locate: () => whyUnserved!,
}));
