// How msdmd recognises and starts the project's jest.
import { join } from "node:path";
import type { Running } from "../../executor/runtime.js";
import {
  installationFor,
  type RunnerPackage,
  signOf,
} from "../../languages/javascript/runner/installation.js";
import { RunnerRuntime } from "../../languages/javascript/runner/runtime.js";

const JEST: RunnerPackage = {
  name: "jest",
  oldest: 29,
  newest: 30,
  configuration: /^jest\.config\./,
  manifestKey: "jest",
};

export const running: Running = {
  signFor: (file, target, { root }) => signOf(JEST, join(root, file), target, root),
  locate(file, context) {
    const installation = installationFor(JEST, join(context.root, file), context.root);
    if (typeof installation === "string") return installation;
    return { key: JSON.stringify(installation), open: () => new RunnerRuntime(context, installation) };
  },
};
