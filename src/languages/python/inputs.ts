import type { InputRules } from "../inputs.js";

export const inputs: InputRules = {};
