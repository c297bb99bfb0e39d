// Where Python finds installed packages, and which of them are copies of the repository's own.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { groupBy } from "../../model/lists/group-by.js";
import type { InstalledCopy, PackageRules, RepositoryFiles } from "../packages.js";
import { pythonCommand } from "./host.js";

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.(?:cfg|py))$/;
const DECLARED_NAME =
  /^\[(?:project|tool\.poetry|metadata)\][^]*?^\s*name\s*=\s*["']?([\w.-]+)|\bsetup\([^]*?\bname\s*=\s*["']([\w.-]+)/m;

/** The files that one distribution put under one name of a folder of packages. */
interface CopiedPackage extends InstalledCopy {
  /** Absolute: the installed package or module, and the folder from which its source could be imported. */
  installed: string;
  sourceFolder: string;
}

export const packages: PackageRules = {
  searchedFolders({ root }, config) {
    const script = "import sys; print('\\n'.join(sys.path))";
    const { stdout } = spawnSync(pythonCommand(root, config), ["-B", "-c", script], {
      cwd: root,
      encoding: "utf8",
    });
    return (stdout ?? "").split("\n").filter((line) => line.startsWith("/"));
  },

  installRecords(folder) {
    const records = distributionsIn(folder).map((name) => join(folder, name, "RECORD"));
    return records.length > 0 || (folder.endsWith("-packages") && namesIn(folder).length > 0)
      ? records
      : undefined;
  },

  copyFinder(repository) {
    const byFolder = new Map<string, CopiedPackage[]>();
    const copiesIn = (folder: string): CopiedPackage[] => {
      if (!byFolder.has(folder)) byFolder.set(folder, ownPackagesIn(folder, repository));
      return byFolder.get(folder)!;
    };
    return ({ observed: { searched = [], installed = [], everything } }) =>
      searched.flatMap(copiesIn).filter(
        ({ installed: path, sourceFolder }) =>
          installed.includes(path) ||
          // A subprocess may have loaded it, unless the source comes first on Python's path.
          (everything && !searched.includes(sourceFolder)),
      );
  },
};

/** A distribution is the repository's own if a manifest gives its name, or if it was installed from a manifest's folder. */
function ownPackagesIn(folder: string, { root, paths }: RepositoryFiles): CopiedPackage[] {
  const distributions = distributionsIn(folder);
  const manifests = distributions.length === 0 ? [] : paths.filter((path) => MANIFEST.test(path));
  return manifests.flatMap((manifest) => {
    const home = posix.dirname(manifest);
    const name =
      DECLARED_NAME.exec(textOf(join(root, manifest)))
        ?.slice(1)
        .find(Boolean) ?? "";
    const url = `"${pathToFileURL(posix.resolve(root, home)).href}"`;
    const isOwn = (each: string): boolean =>
      normalized(each.split("-", 1)[0]!) === normalized(name) ||
      (name === "" && textOf(join(folder, each, "direct_url.json")).includes(url));
    const sources = paths.filter((path) =>
      home === "." ? !path.startsWith("../") : path.startsWith(`${home}/`),
    );
    const isSource = new Set(sources);
    return distributions.filter(isOwn).flatMap((distribution) => {
      const files = recordedFiles(join(folder, distribution, "RECORD"));
      return [...groupBy(files, (file) => file.split("/", 1)[0]!)].flatMap(([top, own]) => {
        const source = sourceOf(top, own, sources);
        if (source === undefined) return [];
        const pairs = own.map((file): [string, string] => [
          source + file.slice(top.length),
          join(folder, file),
        ]);
        const compiled = own.filter((file) => file.endsWith(".so")).map((file) => join(folder, file));
        return {
          ...(compiled.length > 0 && { extensions: { files: compiled, home } }),
          name: distribution.split("-", 1)[0]!,
          // A build may add files, such as one with the version.
          files: new Map(pairs.filter(([path]) => isSource.has(path))),
          installed: join(folder, top),
          sourceFolder: posix.resolve(root, posix.dirname(source)),
        };
      });
    });
  });
}

/** Where the package or module `top` stands among the sources: the place that has the most of its files. */
function sourceOf(top: string, files: string[], sources: string[]): string | undefined {
  const byName = groupBy(sources, (path) => posix.basename(path));
  const places = files.flatMap((file) => {
    const inside = file.slice(top.length);
    const namesakes = byName.get(posix.basename(file)) ?? [];
    return namesakes.flatMap((path) =>
      path.endsWith(inside) ? path.slice(0, path.length - inside.length) : [],
    );
  });
  // A manifest may install a folder under another name, which one `__init__.py` in common does not show.
  const scoreOf = ([place, hits]: [string, string[]]): number =>
    hits.length + (posix.basename(place) === top ? 1.5 : 0);
  const [best] = [...groupBy(places, (place) => place)].sort(
    (a, b) => scoreOf(b) - scoreOf(a) || a[0].length - b[0].length,
  );
  return best && scoreOf(best) > 1 ? best[0] : undefined;
}

function recordedFiles(record: string): string[] {
  return textOf(record)
    .split(/\r?\n/)
    .map((row) => row.replace(/,[^,]*,[^,]*$/, "").replace(/^"(.*)"$/, "$1"))
    .filter((path) => !/^$|^\.\.\/|\.dist-info\/|\.pyc$/.test(path));
}

function distributionsIn(folder: string): string[] {
  return namesIn(folder).filter((name) => name.endsWith(".dist-info"));
}

function normalized(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "_");
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // Python's path also names zip files, and folders that are not there.
    return [];
  }
}

function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  } catch {
    return "";
  }
}
