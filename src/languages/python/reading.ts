import type { ReadingRules } from "../reading.js";

export const reading: ReadingRules = {};
