// Finds the built output among the files that a check used, and the source that it was built from.
import { posix } from "node:path";
import { languageOf } from "../../languages/index.js";
import { sourceFiles } from "../../project/roles.js";
import type { CurrentInputs } from "../inputs/current.js";
import { filesUnder } from "../inputs/local-files.js";
import { textOf } from "../inputs/mentions.js";
import { childOf, foldersAbove, nameOf, parentOf } from "../inputs/paths.js";

const MANIFESTS = ["package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml"];
const OUTPUT_FOLDER = /^\.?(?:dist(?:[-_.].+)?|build|built|lib|out|output|bin|target|es|esm|cjs|compiled)$/;
const COMPILED = /\.(?:node|so|dylib|wasm)$/;
/** What stands beside a package's source, and is built into nothing. */
const NO_SOURCE =
  /(?:^|\/)(?:__\w+__|tests?|fixtures)\/|\.(?:config|stories|bench)\.\w+$|^(?:\.|(?:scripts|tools|bench\w*|examples?|docs?|e2e)\/)/;

/** Paths are from the root. */
export interface Build {
  /** A folder, or a single file. */
  output: string;
  files: string[];
  sources: string[];
}

export class Builds {
  readonly #byOutput = new Map<string, Build>();
  readonly #byFile = new Map<string, Build | undefined>();

  constructor(readonly current: CurrentInputs) {}

  /** The build that this file is part of. `isStarted` says that it is a program, whatever its name. */
  holding(file: string, isStarted = false): Build | undefined {
    if (!(isStarted || isCode(file)) || !this.current.disk.isFile(file)) return undefined;
    if (!this.#byFile.has(file)) this.#byFile.set(file, this.#find(file));
    return this.#byFile.get(file);
  }

  /** The sources of the package in this folder: what it has under src/, or else all its code. */
  sourcesOf(home: string): string[] {
    const { repositoryPaths, config, unobserved } = this.current;
    const own = repositoryPaths
      .filter((path) => path.startsWith(childOf(home, "")) && this.#homeOf(path) === home)
      .map((path) => within(home, path));
    const hasSrc = own.some((path) => path.startsWith("src/"));
    const candidates = own.filter((path) => (!hasSrc || path.startsWith("src/")) && !NO_SOURCE.test(path));
    const code = sourceFiles(candidates, { ...config, include: undefined, exclude: [], tests: undefined });
    return [
      ...code.flatMap(({ file, role }) => (role === "source" ? file : [])),
      ...candidates.filter((path) => hasSrc && !languageOf(path)),
    ]
      .map((path) => childOf(home, path))
      .filter((path) => !unobserved.isIgnored(path));
  }

  #find(file: string): Build | undefined {
    const { disk } = this.current;
    const isIgnored = this.current.isLocal(file);
    const sibling = isIgnored && this.#sourceBeside(file);
    if (sibling) return { output: file, files: [file], sources: [sibling] };

    // A build may hold a manifest of its own, so only those that git lists count.
    const holder = this.#homeOf(file);
    const [name = "", ...rest] = within(holder, file).split("/");
    if (rest.length === 0 || name === "src" || (!isIgnored && name !== "dist")) return undefined;
    // A workspace may build every package into one folder, under the package's own path.
    const mirrored = this.#homeOf(childOf(holder, rest.join("/")));
    const output = posix.join(holder, name, within(holder, mirrored));
    if (!this.#byOutput.has(output)) {
      const sources = this.sourcesOf(mirrored).filter((path) => !path.startsWith(`${output}/`));
      const files = filesUnder(output, disk);
      this.#byOutput.set(output, {
        output,
        files,
        sources: [...new Set([...sources, ...this.#mappedBy(files)])],
      });
    }
    const build = this.#byOutput.get(output)!;
    // A folder of any other name is a build if it mirrors src/, unless a generator fills it from something else.
    const original = childOf(mirrored, `src/${within(output, file)}`).replace(/\.\w+$/, ".");
    const isMirror = !/gen/i.test(name) && build.sources.some((path) => path.startsWith(original));
    return (OUTPUT_FOLDER.test(name) || isMirror) && build.files.length > 0 && build.sources.length > 0
      ? build
      : undefined;
  }

  /** A compiler may write `cart.js` beside `cart.ts`, or an extension module beside its C source. */
  #sourceBeside(file: string): string | undefined {
    const folder = parentOf(file);
    return (this.current.disk.entriesOf(folder) ?? [])
      .filter((name) => stemOf(name) === stemOf(file) && (languageOf(name) || name.endsWith(".pyx")))
      .map((name) => childOf(folder, name))
      .find((path) => !this.current.isLocal(path));
  }

  /** A bundle may hold the source of other packages too, which its source map names. */
  #mappedBy(files: string[]): string[] {
    return files
      .filter((file) => /\.[cm]?js\.map$/.test(file))
      .flatMap((map) => {
        const listed = /"sources":\s*\[([^\]]*)\]/.exec(textOf(map, this.current.disk))?.[1] ?? "";
        return [...listed.matchAll(/"([^"]+)"/g)].map(([, source]) => posix.join(parentOf(map), source!));
      })
      .filter((path) => !this.current.isLocal(path));
  }

  /** The nearest folder above that has a manifest, else the root. */
  #homeOf(path: string): string {
    const folders = [...foldersAbove([path])].slice(1);
    return (
      folders.find((folder) => MANIFESTS.some((name) => !this.current.isLocal(childOf(folder, name)))) ?? "."
    );
  }
}

/** The path as seen from a folder that holds it. */
function within(folder: string, path: string): string {
  return folder === "." ? path : path.slice(folder.length + 1);
}

export function isCode(file: string): boolean {
  return !!languageOf(file) || COMPILED.test(file);
}

/** The same for a source and for what is built from it alone. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?:\.[^.]+)?\.so$|\.[^.]+$/, "");
}
