// vitest, as projects install and configure it.
import type { RunnerPackage } from "../../child/javascript/runner/runner-package.js";

export const VITEST: RunnerPackage = {
  name: "vitest",
  oldest: 3,
  newest: 5,
  configuration: /^vitest\.(?:config|workspace|projects)\./,
};

/** The files that vitest's `typecheck` takes by default. */
export const TYPE_TEST = /\.(?:test|spec)-d\.[cm]?[jt]sx?$/;
