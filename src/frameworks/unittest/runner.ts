// Runs a Python check under Django's runner in a Django project, and under unittest's where nothing else would.
import { join } from "node:path";
import type { RunContext } from "../../executor/job.js";
import type { RunnerKind } from "../../executor/runner.js";
import { importableFolders } from "../../languages/python/host.js";
import { installationOf } from "../../languages/python/runtime/installation.js";
import { foldersUpFrom, textOf } from "../../languages/python/runtime/project-files.js";
import { type PythonFramework, PythonRunner } from "../../languages/python/runtime/runner.js";

/** Django's runner outweighs a pytest that is merely installed, and yields to one that the project has set up. */
const [ALWAYS_THERE, DJANGO] = [1, 3];

export const runner: RunnerKind = {
  name: "unittest",
  language: "python",

  async matchScore(file, _target, context) {
    const hasCases = /\bdjango\b|^class \w+\([^)]/m.test(textOf(join(context.root, file)));
    return hasCases && (await djangoEntryOf(file, context)) ? DJANGO : ALWAYS_THERE;
  },

  async locate(file, context) {
    const python = await installationOf(context);
    if (typeof python === "string") return python;
    const entry = await djangoEntryOf(file, context);
    return { key: `unittest ${entry}`, open: () => new PythonRunner(python, frameworkOf(entry), context) };
  },
};

function frameworkOf(djangoEntry: string): PythonFramework {
  return {
    arguments: ["unittest", djangoEntry],
    collects: (target) => target.type === "suite" || target.name.includes("."),
    versions: {},
  };
}

/** The path of the file's manage.py, else "django" where the environment names the settings, else empty. */
async function djangoEntryOf(file: string, context: RunContext): Promise<string> {
  const { root, config, env } = context;
  const python = await installationOf(context);
  if (typeof python === "string" || python.packages["django"] === undefined) return "";
  const script = [...foldersUpFrom(file, root), ...importableFolders(root, config)]
    .map((folder) => join(folder, "manage.py"))
    .find((each) => /django/i.test(textOf(each)));
  return script ?? (env["DJANGO_SETTINGS_MODULE"] ? "django" : "");
}
