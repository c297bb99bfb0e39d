// Reads the project's files for mutation, each once.
import pLimit from "p-limit";
import { type Language, languageOf } from "../languages/index.js";
import type { MutantReader } from "../languages/mutating.js";
import { extensionOf } from "../model/paths/extension.js";
import { normalise } from "../parser/lines.js";
import { decode } from "../project/decode.js";
import { withComment } from "./comment-edit.js";
import type { EditableProject } from "./falsifiers/editable.js";
import { once } from "./once.js";
import { MutableFile } from "./search/mutable-file.js";
import type { EditedFile } from "./text-edits.js";

/** A language may take a process to read each file. */
const MOST_AT_ONCE = 4;

export class SourceReader {
  readonly #tests: Set<string>;
  /** What may be mutated. Breaking a check's own code would only show that it notices itself. */
  readonly products: Set<string>;
  readonly #limit = pLimit(MOST_AT_ONCE);

  constructor(readonly project: EditableProject) {
    const tests = project.sources.filter(({ role, checks }) => role !== "source" || checks.length > 0);
    this.#tests = new Set(tests.map(({ file }) => file));
    this.products = new Set(project.sources.map(({ file }) => file).filter((file) => !this.#tests.has(file)));
  }

  isTest(file: string): boolean {
    return this.#tests.has(file);
  }

  /** A string is why the file cannot be mutated. */
  readonly module = once((file: string): Promise<MutableFile | string> =>
    this.#limit(() => this.#read(file)),
  );

  /** The file with only a comment added, where its format has a way to say nothing. */
  readonly commented = once((file: string): EditedFile[] => {
    const content = this.project.tree.read(file);
    const edited =
      content.type === "bytes" && withComment(file, { bytes: content.bytes, text: this.text(file) });
    return edited ? [edited] : [];
  });

  /** True too where msdmd cannot tell. */
  async compiles(file: string, text: string): Promise<boolean> {
    if (extensionOf(file) !== "json") return (await this.#readerOf(file))?.compiles(file, text) ?? true;
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  }

  text(file: string): string {
    const content = this.project.tree.read(file);
    return content.type === "bytes" ? normalise(decode(content.bytes).text) : "";
  }

  async #read(file: string): Promise<MutableFile | string> {
    const reader = await this.#readerOf(file);
    if (!reader)
      return `the search mutates the languages that msdmd can parse, and not .${extensionOf(file)} files; record a falsifier with \`msdmd falsify\``;
    if (this.isTest(file))
      return `${file} is test code, which is never mutated; declare the contract in the module that keeps it`;
    const content = this.project.tree.read(file);
    const module =
      content.type === "bytes"
        ? await MutableFile.read(file, content.bytes, reader)
        : `it is ${content.type}`;
    return typeof module === "string" ? `${file} cannot be read: ${module}` : module;
  }

  #readerOf(file: string): Promise<MutantReader> | undefined {
    return this.#readerFor(languageOf(file));
  }

  readonly #readerFor = once((language: Language | undefined) =>
    language?.mutating?.openReader?.(this.project.tree.root, this.project.config),
  );
}
