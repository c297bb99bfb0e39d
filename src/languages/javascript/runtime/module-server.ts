// Answers a child's questions about modules, so that no child has to load a compiler.
import { readFileSync } from "node:fs";
import type { Duplex } from "node:stream";
import type { ModuleAnswer, ModuleQuestion } from "../../../model/protocol.js";
import { onLines } from "../../../executor/process/lines.js";
import { hasModuleSyntax, needsTranspiling, packageTypeOf } from "./formats.js";
import { Transpiler } from "./transpiler.js";
import { Tsconfigs } from "../tsconfigs.js";

/** The test file, and the functions in it that the harness must reach whether or not they are exported. */
export interface EntryModule {
  file: string;
  functions: string[];
}

export class ModuleServer {
  readonly #tsconfigs = new Tsconfigs();
  readonly #transpiler = new Transpiler(this.#tsconfigs);

  serve(pipe: Duplex, entry: EntryModule, onRead: (path: string) => void): void {
    onLines(pipe, (line) => {
      void this.#answer(line, entry, onRead)
        .catch((error: Error): ModuleAnswer => ({ error: error.message }))
        .then((answer) => pipe.writable && pipe.write(`${JSON.stringify(answer)}\n`));
    });
  }

  /** As Node would load it; outside a "type": "module" package, TypeScript is CommonJS unless it cannot be. */
  async entryFormat(file: string): Promise<"module" | "commonjs"> {
    if (/\.[cm][jt]s$/.test(file)) return /\.m[jt]s$/.test(file) ? "module" : "commonjs";
    const type = packageTypeOf(file);
    if (type === "module") return type;
    try {
      const source = readFileSync(file, "utf8");
      if (!needsTranspiling(file) && type === "commonjs") return type;
      if (!needsTranspiling(file)) return hasModuleSyntax(source, file) ? "module" : "commonjs";
      await this.#transpiler.transpile(file, source, "commonjs");
      return "commonjs";
    } catch {
      // Top-level await; any other fault shows again when the child loads the file.
      return "module";
    }
  }

  async #answer(line: string, entry: EntryModule, onRead: (path: string) => void): Promise<ModuleAnswer> {
    const question = JSON.parse(line) as ModuleQuestion;
    if (question.type === "resolve") {
      const path = this.#tsconfigs.resolve(question.specifier, question.importer);
      return path === undefined ? {} : { path };
    }
    const { path, by } = question;
    onRead(path);
    const isEntry = path === entry.file;
    if (!isEntry && !needsTranspiling(path)) return {};
    const saved = readFileSync(path, "utf8");
    const isCommonJs =
      by === "require" ||
      (path.endsWith(".cts") && !hasModuleSyntax(saved, path)) ||
      (/^(?:module\.exports|export\s*=)/m.test(saved) && !hasModuleSyntax(saved, path));
    const format = isCommonJs && !(isEntry && by === "import") ? "commonjs" : "module";
    const exposing = isEntry && entry.functions.length > 0;
    if (!needsTranspiling(path))
      return { source: saved + (exposing ? exposure(entry.functions) : ""), format };
    const { code, map } = await this.#transpiler.transpile(path, saved, format);
    return { source: code + (exposing ? exposure(entry.functions) : "") + map, format };
  }
}

/** Appended to the test file, where its top-level names are in scope. */
export function exposure(bindings: string[]): string {
  const members = bindings.map((binding) => `${JSON.stringify(binding)}: ${binding}`);
  return `\n;globalThis[Symbol.for("msdmd.harness")]?.expose({ ${members.join(", ")} });\n`;
}
