import type { SetupRules } from "../setup.js";

export const setup: SetupRules = { folderModule: "__init__" };
