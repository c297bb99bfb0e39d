// Where Node finds installed packages, and which of them are copies of the repository's own.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import type { InstalledCopy, PackageRules, RepositoryFiles } from "../packages.js";

/** npm, pnpm and the two Yarns each list all that they installed in one file. */
const RECORDS = [".package-lock.json", ".pnpm/lock.yaml", ".yarn-integrity", ".yarn-state.yml"];

interface InstalledManifest {
  name?: string;
  version?: string;
  dependencies?: Record<string, string>;
}

export const packages: PackageRules = {
  searchedFolders(repository) {
    const own = packageFolders(repository).map((folder) => join(repository.root, folder));
    return [...new Set([...own, ...withAncestors(repository.root)])].map((each) =>
      join(each, "node_modules"),
    );
  },

  installRecords(folder) {
    if (!existsSync(folder)) return undefined;
    const within = (parent: string): string[] => readdirSync(parent).map((name) => join(parent, name));
    // The manifests count too, since `npm install --package-lock-only` rewrites npm's list and installs nothing.
    const manifests = within(folder)
      .flatMap((each) => (posix.basename(each).startsWith("@") ? within(each) : each))
      .map((each) => join(each, "package.json"));
    return [...RECORDS.map((name) => join(folder, name)), ...manifests].filter(existsSync);
  },

  copyFinder(repository) {
    const { root } = repository;
    const own = new Map(
      packageFolders(repository).map((folder) => [manifestIn(join(root, folder)).name, folder]),
    );
    const copies = new Map<string, InstalledCopy>();

    /** The copy that an import of this name finds from that folder, and those that it depends on. */
    function copiesFor(name: string, from: string, found: Set<InstalledCopy>): void {
      const source = own.get(name);
      const installed =
        source &&
        withAncestors(from)
          .map((each) => join(each, "node_modules", name))
          .find(existsSync);
      const folder = installed && realpathSync(installed);
      // A link leads to the source itself, and another version is a release that the project depends on.
      if (!folder || !folder.includes("/node_modules/")) return;
      const { version, dependencies = {} } = manifestIn(folder);
      if (version !== manifestIn(join(root, source)).version) return;
      if (!copies.has(folder)) copies.set(folder, { name, files: copiedFiles(folder, source, root) });
      if (found.has(copies.get(folder)!)) return;
      found.add(copies.get(folder)!);
      for (const each of Object.keys(dependencies)) copiesFor(each, folder, found);
    }

    return ({ quoted }) => {
      const found = new Set<InstalledCopy>();
      for (const [file, texts] of quoted)
        for (const text of texts)
          copiesFor(
            text.split("/", text.startsWith("@") ? 2 : 1).join("/"),
            dirname(join(root, file)),
            found,
          );
      // Where one of its sources was loaded, an alias or the package's own `exports` led the import there.
      return [...found].filter(
        ({ name, files }) =>
          ![...quoted].some(
            ([file, texts]) =>
              !texts.includes(name) &&
              (files.has(file) || file.startsWith(posix.join(own.get(name)!, "src/"))),
          ),
      );
    };
  },
};

function packageFolders({ paths }: RepositoryFiles): string[] {
  return paths.filter((path) => /(?:^|\/)package\.json$/.test(path)).map((path) => posix.dirname(path));
}

/** Package managers rewrite a manifest as they pack it, so that is left out, and so is a file other than code that they add. */
function copiedFiles(copy: string, source: string, root: string): Map<string, string> {
  const files = readdirSync(copy, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(copy, join(parentPath, name)))
    .filter((path) => path !== "package.json" && !path.startsWith("node_modules/"))
    .filter((path) => /\.[cm]?js$/.test(path) || existsSync(join(root, source, path)));
  return new Map(files.map((path) => [posix.join(source, path), join(copy, path)]));
}

function manifestIn(folder: string): InstalledManifest {
  try {
    return Object(JSON.parse(readFileSync(join(folder, "package.json"), "utf8").trim())) as InstalledManifest;
  } catch {
    // Node could not load such a package either.
    return {};
  }
}

function withAncestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withAncestors(dirname(folder))];
}
