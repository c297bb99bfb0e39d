// The project's own jest.
import type { Framework } from "../framework.js";
import { discovery } from "./discovery.js";

export const jest: Framework = {
  name: "jest",
  language: "javascript",
  discovery,
};
