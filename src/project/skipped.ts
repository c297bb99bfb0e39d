// Which folders hold somebody else's files, or a tool's, rather than the project's source.
import { folderOf } from "../model/paths/folders.js";

const FOREIGN = new Set(
  `.git .hg .svn .agents .msdmd node_modules bower_components .yarn .pnpm-store .venv site-packages .tox .nox .eggs
   __pycache__ .cache .pytest_cache .mypy_cache .ruff_cache .hypothesis .tap .nyc_output .turbo .parcel-cache
   .stryker-tmp .next .nuxt .svelte-kit`.split(/\s+/),
);

/** Ordinary words, which name output only where tools put it: at the root, or beside a package's manifest. */
const OUTPUT = new Set(["dist", "build", "out", "target", "coverage", "htmlcov", "_site", "_build", "venv"]);
const MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "setup.py",
  "Cargo.toml",
  "pom.xml",
  "build.gradle",
  "mix.exs",
];

export function isForeignFolder(name: string): boolean {
  return FOREIGN.has(name);
}

/** Returns a test for paths among `paths`. A folder whose name is in `wanted` is read all the same. */
export function skipRule(paths: string[], wanted: Set<string> = new Set()): (path: string) => boolean {
  const landmarks = new Set(
    paths.filter((path) => /(?:\.json|\.toml|setup\.py|\.xml|\.gradle|\.exs|\.cfg)$/.test(path)),
  );
  const verdicts = new Map<string, boolean>([["", false]]);

  /** `folder` ends in a slash. */
  function isSkipped(folder: string): boolean {
    let verdict = verdicts.get(folder);
    if (verdict === undefined) {
      const parent = folderOf(folder.slice(0, -1));
      const name = folder.slice(parent.length, -1);
      const isOutput =
        OUTPUT.has(name) && (parent === "" || MANIFESTS.some((file) => landmarks.has(parent + file)));
      const isOthers = isOutput || FOREIGN.has(name) || landmarks.has(`${folder}pyvenv.cfg`);
      verdict = isSkipped(parent) || (isOthers && !wanted.has(name));
      verdicts.set(folder, verdict);
    }
    return verdict;
  }

  return (path) => isSkipped(folderOf(path));
}
