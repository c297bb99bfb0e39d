// unittest, and Django's runner, which is built on it.
import type { Framework } from "../framework.js";
import { discovery } from "./discovery.js";

export const unittest: Framework = {
  name: "unittest",
  language: "python",
  discovery,
};
