// Which files can change the result of a Python check.
import { posix } from "node:path";
import type { InputRules } from "../inputs.js";
import { packages } from "./packages.js";

const IMPORT = /(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*\)|[^\r\n#;]*)/gm;
const IMPORT_CALL = /\b(?:import_module|importorskip|find_spec|__import__)\(\s*["']([\w.]+)/g;

export const inputs: InputRules = {
  moduleNameOf(file) {
    const stem = posix.basename(file).replace(/\.py$/i, "");
    return stem === "__init__" || stem === "index" ? posix.basename(posix.dirname(file)) : stem;
  },
  importedNames: (text) =>
    [...text.matchAll(IMPORT), ...text.matchAll(IMPORT_CALL)].flatMap(
      ([, from = "", names = ""]) => `${from} ${names.replace(/\bas\s+\w+|#.*/g, "")}`.match(/\w+/g) ?? [],
    ),
  packages,
  settings:
    /^(?:\.python-version|pyproject\.toml|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|(?:conftest|sitecustomize)\.py)$/,
  lockfiles:
    /^(?:(?:poetry|uv|pdm|pixi|Pipfile)\.lock|pylock(?:\..+)?\.toml|conda-lock\.yml|(?:.*[-_])?(?:requirements|constraints).*\.txt)$/,
};
