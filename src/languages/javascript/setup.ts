// What init and migrate need to know of JavaScript and TypeScript.
import { extensionOf } from "../../model/paths/extension.js";
import type { SetupRules } from "../setup.js";

export const setup: SetupRules = {
  folderModule: "index",
  titleOf: (file) => (extensionOf(file).includes("ts") ? "TypeScript" : "JavaScript"),
  survey: async (project) => (await import("./survey.js")).survey(project),
};
