// Turns TypeScript and JSX into what this Node runs, once for each content.
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Loader, TransformFailure, TransformOptions } from "esbuild";
import { packageTypeOf } from "./formats.js";
import type { Tsconfigs } from "../tsconfigs.js";

export interface Transpiled {
  code: string;
  /** The comment that carries the source map. */
  map: string;
}

export class Transpiler {
  readonly #latest = new Map<string, { source: string; result: Promise<Transpiled> }>();

  constructor(
    readonly tsconfigs: Tsconfigs,
    readonly options: Pick<TransformOptions, "supported"> = {},
  ) {}

  transpile(path: string, source: string, format: "module" | "commonjs"): Promise<Transpiled> {
    const key = `${format} ${path}`;
    if (this.#latest.get(key)?.source !== source)
      this.#latest.set(key, { source, result: this.#transform(path, source, format) });
    return this.#latest.get(key)!.result;
  }

  async #transform(path: string, source: string, format: "module" | "commonjs"): Promise<Transpiled> {
    const { transform } = await import("esbuild");
    const url = pathToFileURL(path).href;
    try {
      const { code, map } = await transform(source, {
        loader: (path.endsWith("x") ? path.slice(-3) : path.slice(-2)) as Loader,
        format: format === "module" ? "esm" : "cjs",
        platform: "node",
        target: `node${process.versions.node}`,
        sourcefile: url,
        sourcemap: "external",
        sourcesContent: false,
        tsconfigRaw: {
          compilerOptions: this.tsconfigs.of(path).compilerOptions,
        } as TransformOptions["tsconfigRaw"] & object,
        ...this.options,
        ...otherFormatsNames(path, url, source, format),
      });
      return {
        code,
        map: `\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString("base64")}\n`,
      };
    } catch (error) {
      const [first] = (error as Partial<TransformFailure>).errors ?? [];
      throw first ? new Error(`${path}:${first.location?.line ?? 1}: ${first.text}`) : error;
    }
  }
}

/** TypeScript is written without knowing which format it will get, so it may use either's names for its own place. */
function otherFormatsNames(
  path: string,
  url: string,
  source: string,
  format: "module" | "commonjs",
): TransformOptions {
  const [filename, folder] = [JSON.stringify(path), JSON.stringify(dirname(path))];
  if (format === "commonjs") {
    return {
      define: {
        "import.meta.url": JSON.stringify(url),
        "import.meta.filename": filename,
        "import.meta.dirname": folder,
      },
    };
  }
  if (packageTypeOf(path) === "module" && !path.endsWith(".cts")) return {};
  const needsRequire = /\brequire\b/.test(source) && !/createRequire/.test(source);
  return {
    define: { __filename: filename, __dirname: folder },
    banner: needsRequire
      ? 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);'
      : "",
  };
}
