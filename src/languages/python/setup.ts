// What init and migrate need to know of Python.
import type { SetupRules } from "../setup.js";

export const setup: SetupRules = {
  folderModule: "__init__",
  titleOf: () => "Python",
  survey: async (project) => (await import("./survey.js")).survey(project),
};
