// Go.
import type { Language } from "../language.js";
import { host } from "./host.js";
import { inputs } from "./inputs.js";
import { mutating } from "./mutating.js";
import { reading } from "./reading.js";
import { setup } from "./setup.js";

export const go: Language = {
  name: "go",
  extensions: ["go"],
  marker: "//",
  reading,
  host,
  inputs,
  mutating,
  setup,
};
