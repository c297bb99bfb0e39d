// Python.
import type { Language } from "../language.js";
import { host } from "./host.js";
import { inputs } from "./inputs.js";
import { mutating } from "./mutating.js";
import { reading } from "./reading.js";
import { setup } from "./setup.js";

export const python: Language = {
  name: "python",
  extensions: ["py"],
  marker: "#",
  reading,
  host,
  inputs,
  mutating,
  setup,
};
