// vitest, as projects install and configure it.
import type { RunnerPackage } from "../../languages/javascript/runner/installation.js";

export const VITEST: RunnerPackage = {
  name: "vitest",
  oldest: 3,
  newest: 5,
  configuration: /^vitest\.(?:config|workspace|projects)\./,
  guestIn: { files: /^vite\.config\.[cm]?[jt]s$/, key: /\btest["']?\s*:\s*(?!\/)\S/ },
};

/** The files that vitest's `typecheck` takes by default. */
export const TYPE_TEST = /\.(?:test|spec)-d\.[cm]?[jt]sx?$/;
