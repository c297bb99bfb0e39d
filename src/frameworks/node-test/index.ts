// Node's own test runner. It also runs plain functions in files that use no framework.
import type { Framework } from "../framework.js";
import { discovery } from "./discovery.js";

export const nodeTest: Framework = {
  name: "node:test",
  language: "javascript",
  discovery,
};
