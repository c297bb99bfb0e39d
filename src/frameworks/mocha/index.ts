// The project's own mocha.
import type { Framework } from "../framework.js";
import { discovery } from "./discovery.js";

export const mocha: Framework = {
  name: "mocha",
  language: "javascript",
  discovery,
};
