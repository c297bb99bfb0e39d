// Cuts the TypeScript compiler down to its parser, which is all that an audit needs and loads far sooner.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build, type Plugin } from "esbuild";

export const COMPILER = createRequire(import.meta.url).resolve("typescript");

const PARSER_API = "export { createSourceFile, forEachChild, SyntaxKind }";

export const typescriptParser: Plugin = {
  name: "typescript-parser",
  setup(bundle) {
    bundle.onLoad({ filter: /javascript[\\/]outline[\\/]compiler\.ts$/ }, () => ({
      contents: `${PARSER_API} from "./typescript-parser.cjs";`,
      loader: "js",
    }));
    bundle.onResolve({ filter: /^\.\/typescript-parser\.cjs$/ }, ({ path }) => ({ path, external: true }));
  },
};

/** The build writes it to dist/typescript-parser.cjs. */
export async function parserSource(): Promise<string> {
  const compiler = readFileSync(COMPILER, "utf8");
  const licence = compiler.slice(0, compiler.indexOf("*/") + 2);
  const helpers = between(compiler, "var __defProp", "// src/typescript/typescript.ts");
  const parser = between(compiler, "// src/compiler/corePublic.ts", "// src/compiler/commandLineParser.ts")
    // The host system, which the parser never uses, would be built on load.
    .replace(/^var sys = \(\(\) => \{/m, "var sys = void 0 && (() => {");
  const messages = between(parser, "var Diagnostics = {", "\n};");
  const withMessages = (entries: string[]): string =>
    helpers + parser.replace(messages, () => `var Diagnostics = {${entries.join("")}`) + PARSER_API;

  const used = new Set((await shake(withMessages([]))).match(/(?<=\bDiagnostics\.)\w+/g));
  const entries = messages.split(/^(?= {2}\w+: diag\()/m).filter((entry) => used.has(/\w+/.exec(entry)![0]));
  return licence + withMessages(entries);
}

function between(text: string, from: string, to: string): string {
  const start = text.indexOf(from);
  const end = text.indexOf(to, start);
  if (start < 0 || end < 0) throw new Error(`typescript.js has a new layout: no "${from}" before "${to}"`);
  return text.slice(start, end);
}

async function shake(contents: string): Promise<string> {
  const result = await build({
    stdin: { contents },
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
  });
  return result.outputFiles[0]!.text;
}
