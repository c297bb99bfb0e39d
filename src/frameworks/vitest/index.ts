// The project's own vitest.
import type { Framework } from "../framework.js";
import { discovery } from "./discovery.js";

export const vitest: Framework = {
  name: "vitest",
  language: "javascript",
  discovery,
};
