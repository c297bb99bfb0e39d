// node-tap.
import type { Framework } from "../framework.js";
import { discovery } from "./discovery.js";

export const tap: Framework = {
  name: "tap",
  language: "javascript",
  discovery,
};
