// Runs a Python check under pytest wherever that is installed, with one runtime for each of its configurations.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunContext } from "../../executor/job.js";
import { IMPORTED, type Running } from "../../executor/runtime.js";
import { installationOf } from "../../languages/python/runtime/installation.js";
import { foldersUpFrom, type PythonRunner, textOf } from "../../languages/python/runtime/runner.js";
import { PythonRuntime } from "../../languages/python/runtime/runtime.js";

const [OLDEST_MAJOR, NEWEST_MAJOR] = [7, 9];
const OWN_SETTINGS = ["pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"];
const SHARED_SETTINGS = ["pyproject.toml", "tox.ini", "setup.cfg"];
/** A project that merely has pytest in its environment may still be tested by another runner. */
const [INSTALLED, CONFIGURED] = [2, 4];

export const running: Running = {
  async signFor(file, _target, context) {
    const python = await installationOf(context);
    if (typeof python === "string" || python.packages["pytest"] === undefined) return 0;
    if (/^(?:import|from) pytest\b/m.test(textOf(join(context.root, file)))) return IMPORTED;
    return foldersUpFrom(file, context.root).some(isSetUpForPytest) ? CONFIGURED : INSTALLED;
  },

  async locate(file, context) {
    const python = await installationOf(context);
    if (typeof python === "string") return python;
    const version = python.packages["pytest"]!;
    const major = Number.parseInt(version);
    if (major < OLDEST_MAJOR || major > NEWEST_MAJOR)
      return `${python.command} has pytest ${version}, and msdmd supports pytest ${OLDEST_MAJOR} to ${NEWEST_MAJOR}; install one of those`;
    // Files under the same folder of settings get the same root folder and options from pytest.
    const folder = foldersUpFrom(file, context.root).find((each) =>
      [...OWN_SETTINGS, ...SHARED_SETTINGS, "setup.py"].some((name) => existsSync(join(each, name))),
    );
    return {
      key: `pytest ${folder}`,
      open: () => new PythonRuntime(python, runnerOf(version, context), context),
    };
  },
};

function runnerOf(version: string, { scratch }: RunContext): PythonRunner {
  return {
    servingArguments: ["pytest"],
    sessionArguments: (files) => ["-m", "pytest", "-o", `cache_dir=${scratch}/pytest-cache`, ...files],
    // Its settings can have it collect a function of any name.
    collects: () => true,
    versions: { pytest: version },
  };
}

function isSetUpForPytest(folder: string): boolean {
  return (
    [...OWN_SETTINGS, "conftest.py"].some((name) => existsSync(join(folder, name))) ||
    SHARED_SETTINGS.some((name) => /^\s*\[(?:tool[.:])?pytest\b/m.test(textOf(join(folder, name))))
  );
}
