// JavaScript and TypeScript: one outline and one runtime serve both.
import type { Language } from "../language.js";
import { host } from "./host.js";
import { inputs } from "./inputs.js";
import { models } from "./models/rules.js";
import { mutating } from "./mutating.js";
import { reading } from "./reading.js";
import { setup } from "./setup.js";

export const javascript: Language = {
  name: "javascript",
  extensions: ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"],
  marker: "//",
  reading,
  host,
  inputs,
  mutating,
  models,
  setup,
};
