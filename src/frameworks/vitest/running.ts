import { IMPORTED, type Running } from "../../executor/runtime.js";
import { join } from "node:path";
import { installationFor, runnersOfGlobals } from "../../languages/javascript/runner/installation.js";
import { RunnerRuntime } from "../../languages/javascript/runner/runtime.js";

export const running: Running = {
  signFor(file, { framework }, { root }) {
    if (framework === "vitest") return IMPORTED;
    return framework === "globals" && runnersOfGlobals(join(root, file), root).includes("vitest") ? 2 : 0;
  },
  locate(file, context) {
    const installation = installationFor("vitest", join(context.root, file), context.root);
    if (typeof installation === "string") return installation;
    return { key: JSON.stringify(installation), open: () => new RunnerRuntime(context, installation) };
  },
};
