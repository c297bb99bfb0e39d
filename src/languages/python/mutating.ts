import type { MutatingRules } from "../mutating.js";

export const mutating: MutatingRules = {};
