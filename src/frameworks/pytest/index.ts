// pytest.
import type { Framework } from "../framework.js";
import { discovery } from "./discovery.js";

export const pytest: Framework = {
  name: "pytest",
  language: "python",
  discovery,
};
