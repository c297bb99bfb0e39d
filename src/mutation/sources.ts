// Reads the project's files for mutation, each once: the product's for their mutants, the tests' for their assertions.
import pLimit from "p-limit";
import { extensionOf } from "../model/extension.js";
import { languageNameOf } from "../languages/index.js";
import type { SourceFacts } from "../model/source.js";
import { normalise } from "../parser/lines.js";
import { decode } from "../project/decode.js";
import type { Tree } from "../project/tree.js";
import type { Assertion, Dialect } from "./analysis.js";
import { javascript } from "../languages/javascript/mutants/dialect.js";
import { python } from "../languages/python/mutants/dialect.js";
import { Subject } from "./subject.js";

/** Each Python file takes a process to read. */
const MOST_AT_ONCE = 4;

export class Sources {
  readonly #tests: Set<string>;
  /** What may be mutated. Breaking a check's own code would only show that it notices itself. */
  readonly products: Set<string>;
  readonly #subjects = new Map<string, Promise<Subject | string>>();
  readonly #assertions = new Map<string, Promise<Assertion[]>>();
  readonly #python: Dialect;
  readonly #limit = pLimit(MOST_AT_ONCE);

  constructor(
    readonly tree: Tree,
    facts: SourceFacts[],
    pythonCommand: string,
  ) {
    const tests = facts.filter(({ role, checks }) => role !== "source" || checks.length > 0);
    this.#tests = new Set(tests.map(({ file }) => file));
    this.products = new Set(facts.map(({ file }) => file).filter((file) => !this.#tests.has(file)));
    this.#python = python(pythonCommand);
  }

  isTest(file: string): boolean {
    return this.#tests.has(file);
  }

  /** A string is why the file cannot be mutated. */
  subject(file: string): Promise<Subject | string> {
    if (!this.#subjects.has(file))
      this.#subjects.set(
        file,
        this.#limit(() => this.#read(file)),
      );
    return this.#subjects.get(file)!;
  }

  assertions(file: string): Promise<Assertion[]> {
    if (!this.#assertions.has(file))
      this.#assertions.set(
        file,
        this.#dialectOf(file)?.assertions(file, this.text(file)) ?? Promise.resolve([]),
      );
    return this.#assertions.get(file)!;
  }

  text(file: string): string {
    const content = this.tree.read(file);
    return content.type === "bytes" ? normalise(decode(content.bytes).text) : "";
  }

  async #read(file: string): Promise<Subject | string> {
    const dialect = this.#dialectOf(file);
    if (!dialect)
      return `msdmd mutates JavaScript, TypeScript and Python, and not .${extensionOf(file)} files`;
    if (this.isTest(file))
      return `${file} is test code, which is never mutated; declare the contract in the module that keeps it`;
    const content = this.tree.read(file);
    const subject =
      content.type === "bytes" ? await Subject.read(file, content.bytes, dialect) : `it is ${content.type}`;
    return typeof subject === "string" ? `${file} cannot be read: ${subject}` : subject;
  }

  #dialectOf(file: string): Dialect | undefined {
    return { javascript, python: this.#python, other: undefined }[languageNameOf(file)];
  }
}
