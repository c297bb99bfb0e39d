// Python.
import type { Language } from "../language.js";
import { host } from "./host.js";
import { inputs } from "./inputs.js";
import { mutating } from "./mutating.js";
import { packages } from "./packages.js";
import { reading } from "./reading.js";
import { setup } from "./setup.js";

export const python: Language = {
  name: "python",
  extensions: ["py"],
  marker: "#",
  reading,
  host,
  inputs,
  packages,
  mutating,
  setup,
};
