// jest, as projects install and configure it.
import type { RunnerPackage } from "../../languages/javascript/runner/installation.js";

export const JEST: RunnerPackage = {
  name: "jest",
  oldest: 29,
  newest: 30,
  configuration: /^jest\.config\./,
  manifestKey: "jest",
};
