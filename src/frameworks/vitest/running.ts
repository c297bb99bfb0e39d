// How msdmd recognises and starts the project's vitest.
import { join } from "node:path";
import type { Running } from "../../executor/runtime.js";
import {
  installationFor,
  type RunnerPackage,
  signOf,
} from "../../languages/javascript/runner/installation.js";
import { RunnerRuntime } from "../../languages/javascript/runner/runtime.js";

const VITEST: RunnerPackage = {
  name: "vitest",
  oldest: 3,
  newest: 5,
  configuration: /^vitest\.(?:config|workspace|projects)\./,
};

export const running: Running = {
  signFor: (file, target, { root }) => signOf(VITEST, join(root, file), target, root),
  locate(file, context) {
    const installation = installationFor(VITEST, join(context.root, file), context.root);
    if (typeof installation === "string") return installation;
    return { key: JSON.stringify(installation), open: () => new RunnerRuntime(context, installation) };
  },
};
