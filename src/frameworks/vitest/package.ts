// vitest, as projects install and configure it.
import type { RunnerPackage } from "../../languages/javascript/runner/installation.js";

export const VITEST: RunnerPackage = {
  name: "vitest",
  oldest: 3,
  newest: 5,
  configuration: /^vitest\.(?:config|workspace|projects)\./,
};
