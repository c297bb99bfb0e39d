// pretense is a JavaScript library, so this is the language that has models.
import type { ModelRules } from "../../models.js";

export const models: ModelRules = { open: async () => (await import("./reader.js")).reader };
