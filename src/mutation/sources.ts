// Reads the project's files for mutation, each once.
import { type Language, languageOf } from "../languages/index.js";
import type { MutantAnalysis, MutantReader, SourceEdit } from "../languages/mutating.js";
import { hasOwnTests } from "../model/embedded-tests.js";
import { extensionOf } from "../model/paths/extension.js";
import { normalise } from "../parser/lines.js";
import { decode } from "../project/decode.js";
import { encode } from "../project/encode.js";
import type { EditableProject } from "./falsifiers/editable.js";
import { once } from "./once.js";
import { MutableFile } from "./search/mutable-file.js";
import { applyEdits, type EditedFile } from "./text-edits.js";

export class SourceReader {
  readonly #tests: Set<string>;
  /** What may be mutated. Breaking a check's own code would only show that it notices itself. */
  readonly products: Set<string>;
  readonly #analyses = once((file: string) =>
    once(async (text: string) => (await this.#readerOf(file))?.analyse(file, text)),
  );

  constructor(readonly project: EditableProject) {
    const tests = project.sources.filter((facts) => facts.role !== "source" || hasOwnTests(facts));
    this.#tests = new Set(tests.map(({ file }) => file));
    this.products = new Set(project.sources.map(({ file }) => file).filter((file) => !this.#tests.has(file)));
  }

  isTest(file: string): boolean {
    return this.#tests.has(file);
  }

  /** A string is why the file cannot be mutated. */
  readonly module = once((file: string): Promise<MutableFile | string> => this.#read(file));

  /** Of a text that the file has or might have. Undefined where it can take no probes. */
  async analysis(
    file: string,
    text: string,
  ): Promise<{ analysis: MutantAnalysis; reader: MutantReader } | undefined> {
    const [reader, analysis] = await Promise.all([this.#readerOf(file), this.#analyses(file)(text)]);
    return typeof analysis === "object" ? { analysis, reader: reader! } : undefined;
  }

  /** `text` with these edits, in the encoding and with the line ends of the file. */
  edited(file: string, text: string, edits: SourceEdit[]): EditedFile {
    const content = this.project.tree.read(file);
    const saved = decode(content.type === "bytes" ? content.bytes : Buffer.alloc(0));
    const after = applyEdits(text, edits);
    const whole =
      (saved.hasBom ? "\uFEFF" : "") + (saved.text.includes("\r\n") ? after.replaceAll("\n", "\r\n") : after);
    return { file, text: after, bytes: () => encode(whole, saved.encoding) ?? Buffer.from(whole) };
  }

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
    const { type } = this.project.tree.read(file);
    const text = this.text(file);
    const analysis = type === "bytes" ? (await this.#analyses(file)(text))! : `it is ${type}`;
    if (typeof analysis === "string") return `${file} cannot be read: ${analysis}`;
    return new MutableFile(file, text, analysis, reader, (edits) => this.edited(file, text, edits));
  }

  #readerOf(file: string): Promise<MutantReader> | undefined {
    return this.#readerFor(languageOf(file));
  }

  readonly #readerFor = once((language: Language | undefined) =>
    language?.mutating?.openReader?.(this.project.tree.root, this.project.config),
  );
}
