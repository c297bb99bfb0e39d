// Which files a falsifier may edit, and what they hold.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { LANGUAGES } from "../../languages/index.js";
import type { Config } from "../../model/config.js";
import { hasOwnTests } from "../../model/embedded-tests.js";
import type { SourceFacts } from "../../model/source.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { matcher, sourceFiles } from "../../project/roles.js";
import { isForeignFolder } from "../../project/skipped.js";
import type { Content, Tree } from "../../project/tree.js";
import { workingTree } from "../../project/working-tree.js";

const OWN_FILE = /(?:^|\/)(?:msdmd\.(?:json|baseline)$|msdmd\.falsifiers\/|\.msdmd\/)/i;
const SNAPSHOT = /(?:^|\/)__(?:\w+_)?snapshots__\/|\.(?:snap|snapshot|golden)(?:\.\w+)?$/;
const TEST_DATA = /(?:^|\/)(?:tests?|__tests__|__mocks__|__fixtures__|testdata)\//;

export interface EditableProject {
  tree: Tree;
  config: Config;
  sources: SourceFacts[];
}

export class EditableFiles {
  readonly #facts: Map<string, SourceFacts>;
  readonly #listed: Set<string>;
  readonly #read = new Map<string, { bytes: Buffer; text: string } | undefined>();

  constructor(readonly project: EditableProject) {
    this.#facts = new Map(project.sources.map((facts) => [facts.file, facts]));
    this.#listed = new Set(project.tree.paths);
  }

  isInProject(file: string): boolean {
    return !posix.isAbsolute(file) && !/^(?:\.\.(?:\/|$)|[A-Za-z]:\/)/.test(file);
  }

  /** What the file is, where that puts it out of a falsifier's reach. Breaking a check shows nothing about it. */
  whyProtected(file: string): string | undefined {
    if (!this.isInProject(file)) return "outside the project";
    if (OWN_FILE.test(file)) return "one of msdmd's own files";
    if (file.split("/").slice(0, -1).some(isForeignFolder)) return "installed or made by a tool";
    if (SNAPSHOT.test(file)) return "a snapshot";
    const { config } = this.project;
    const facts = this.#facts.get(file);
    const role = (facts ?? sourceFiles([file], { ...config, include: undefined, exclude: [] })[0])?.role;
    if (role === "test" || (facts && hasOwnTests(facts))) return "a test file";
    if (role === "harness" || (!role && matcher(config.harness)(file))) return "a harness file";
    const isTestData = !role && (TEST_DATA.test(file) || matcher(config.tests ?? [])(file));
    return role === "support" || isTestData ? "test support" : undefined;
  }

  /** A manifest may hold the product's data beside a framework's settings, so the change itself decides. */
  changesTestSettings(file: string, before: string, after: string): boolean {
    return LANGUAGES.some(({ mutating }) => {
      const settings = mutating?.testSettingsIn?.(file, before);
      // A module that gains its first doctest stays the product's, or the gate would put back its old code.
      return settings !== undefined && settings !== mutating!.testSettingsIn!(file, after);
    });
  }

  /** The text has \n line ends. Undefined for what git ignores, and for what is missing or cannot be read. */
  read(file: string): { bytes: Buffer; text: string } | undefined {
    if (!this.#read.has(file)) {
      const content = this.#listed.has(file) ? this.project.tree.read(file) : this.#inSubmodule(file);
      const bytes = content?.type === "bytes" ? content.bytes : undefined;
      this.#read.set(file, bytes && { bytes, text: normalise(decode(bytes).text) });
    }
    return this.#read.get(file);
  }

  /** Git lists a submodule as one entry, and neither the index nor a commit holds its files, so they come from disk. */
  #inSubmodule(file: string): Content | undefined {
    const { root } = this.project.tree;
    const parts = file.split("/");
    const folder = parts
      .map((_, at) => parts.slice(0, at).join("/"))
      .findLast((each) => each !== "" && existsSync(`${root}/${each}/.git`));
    if (folder === undefined || !this.isInProject(file)) return undefined;
    if (!workingTree(root).paths.some((path) => `${folder}/`.startsWith(`${path}/`))) return undefined;
    const [submodule, inside] = [workingTree(`${root}/${folder}`), file.slice(folder.length + 1)];
    return submodule.paths.includes(inside) ? submodule.read(inside) : undefined;
  }
}
