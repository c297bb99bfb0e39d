// Runs a Python check under pytest wherever that is installed, with one runner for each of its configurations.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { IMPORTED, type RunnerKind } from "../../executor/runner.js";
import { installationOf } from "../../languages/python/runtime/installation.js";
import { foldersUpFrom, textOf } from "../../languages/python/runtime/project-files.js";
import { type PythonFramework, PythonRunner } from "../../languages/python/runtime/runner.js";

const [OLDEST_MAJOR, NEWEST_MAJOR] = [7, 9];
const DOCTEST = /(?:^|\.)__doc__$/;
const OWN_SETTINGS = ["pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"];
const SHARED_SETTINGS = ["pyproject.toml", "tox.ini", "setup.cfg"];
const SETTINGS = [...OWN_SETTINGS, ...SHARED_SETTINGS];
/** A project that merely has pytest in its environment may still be tested by another runner. */
const [INSTALLED, CONFIGURED] = [2, 4];

export const runner: RunnerKind = {
  name: "pytest",
  language: "python",

  async matchScore(file, { name }, context) {
    if (DOCTEST.test(name)) return IMPORTED;
    const python = await installationOf(context);
    if (typeof python === "string" || python.packages["pytest"] === undefined) return 0;
    if (/^(?:import|from) pytest\b/m.test(textOf(join(context.root, file)))) return IMPORTED;
    return foldersUpFrom(file, context.root).some(isSetUpForPytest) ? CONFIGURED : INSTALLED;
  },

  async locate(file, context) {
    const python = await installationOf(context);
    if (typeof python === "string") return python;
    const version = python.packages["pytest"];
    if (version === undefined)
      return `a doctest runs under pytest, which ${python.command} does not have; install it`;
    const major = Number.parseInt(version);
    if (major < OLDEST_MAJOR || major > NEWEST_MAJOR)
      return `${python.command} has pytest ${version}, and msdmd supports pytest ${OLDEST_MAJOR} to ${NEWEST_MAJOR}; install one of those`;
    // Files under the same folder of settings get the same root folder and options from pytest.
    const folders = foldersUpFrom(file, context.root);
    const folder =
      folders.find((each) => [...SETTINGS, "setup.py"].some((name) => existsSync(join(each, name)))) ??
      context.root;
    return {
      key: `pytest ${folder}`,
      open: () =>
        new PythonRunner(python, frameworkOf(version, folders.slice(folders.indexOf(folder))), context),
    };
  },
};

/** `folders` are the nearest one with settings, and those above it. */
function frameworkOf(version: string, folders: string[]): PythonFramework {
  const mayCollectAnyName = folders.some((folder) =>
    SETTINGS.some((name) => textOf(join(folder, name)).includes("python_functions")),
  );
  return {
    arguments: ["pytest", folders[0]!],
    collects: ({ type, name }) =>
      type === "suite" || mayCollectAnyName || /^test|\./.test(name) || DOCTEST.test(name),
    versions: { pytest: version },
  };
}

function isSetUpForPytest(folder: string): boolean {
  return (
    [...OWN_SETTINGS, "conftest.py"].some((name) => existsSync(join(folder, name))) ||
    SHARED_SETTINGS.some((name) => /^\s*\[(?:tool[.:])?pytest\b/m.test(textOf(join(folder, name))))
  );
}
