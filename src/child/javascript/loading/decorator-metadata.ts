// Compiles a file with the project's own TypeScript, since tsx cannot emit the types of what is decorated.
import { createRequire } from "node:module";
import type TypeScript from "typescript";

export function hasDecorators(text: string): boolean {
  return /^[ \t]*(?:export\s+)?@[\p{ID_Start}_$]/mu.test(text);
}

export function withDecoratorMetadata(path: string, text: string, compilerOptions: object): string {
  const typescript = compilerFor(path);
  const { options } = typescript.convertCompilerOptionsFromJson(compilerOptions, ".");
  // tsx gives the result its module format, and follows the inline map back to the source.
  const forTsx: TypeScript.CompilerOptions = {
    module: typescript.ModuleKind.ESNext,
    moduleResolution: typescript.ModuleResolutionKind.Bundler,
    sourceMap: false,
    inlineSourceMap: true,
  };
  return typescript.transpileModule(text, { fileName: path, compilerOptions: { ...options, ...forTsx } })
    .outputText;
}

function compilerFor(path: string): typeof TypeScript {
  try {
    const typescript = createRequire(path)("typescript") as Partial<typeof TypeScript>;
    if (typescript.transpileModule) return typescript as typeof TypeScript;
  } catch {
    // The message below covers this too.
  }
  throw new Error(
    `${path} needs emitDecoratorMetadata, which takes TypeScript's own compiler: install typescript 5 or 6, or name a loader in the test script`,
  );
}
