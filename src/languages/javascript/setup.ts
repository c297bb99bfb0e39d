import type { SetupRules } from "../setup.js";

export const setup: SetupRules = { folderModule: "index" };
