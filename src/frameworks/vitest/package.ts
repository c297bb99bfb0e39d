// vitest, as projects install and configure it.
import type { RunnerPackage } from "../../child/javascript/runner/runner-package.js";

export const VITEST: RunnerPackage = {
  name: "vitest",
  oldest: 3,
  newest: 5,
  configuration: /^vitest\.(?:config|workspace|projects)\./,
};
