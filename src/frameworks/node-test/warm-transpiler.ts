// Turns a module into CommonJS that the warm process can evaluate many times, once for each content.
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Loader, TransformFailure, TransformOptions } from "esbuild";
import { hasModuleSyntax } from "../../languages/javascript/runtime/formats.js";
import { Tsconfigs } from "../../child/javascript/tsconfigs.js";

export interface Transpiled {
  code: string;
  /** The comment that carries the source map. */
  map: string;
}

export class WarmTranspiler {
  readonly tsconfigs = new Tsconfigs();
  readonly #latest = new Map<string, { source: string; result: Promise<Transpiled> }>();

  transpile(path: string, source: string): Promise<Transpiled> {
    if (this.#latest.get(path)?.source !== source)
      this.#latest.set(path, { source, result: this.#transform(path, source) });
    return this.#latest.get(path)!.result;
  }

  async #transform(path: string, source: string): Promise<Transpiled> {
    const { transform } = await import("esbuild");
    const url = pathToFileURL(path).href;
    const place = { url, filename: path, dirname: dirname(path) };
    try {
      const { code, map } = await transform(source, {
        loader: (path.endsWith("x") ? path.slice(-3) : path.slice(-2)) as Loader,
        format: "cjs",
        platform: "node",
        target: `node${process.versions.node}`,
        keepNames: true,
        supported: { "dynamic-import": false },
        sourcefile: url,
        sourcemap: "external",
        sourcesContent: false,
        tsconfigRaw: {
          compilerOptions: this.tsconfigs.of(path).compilerOptions,
        } as TransformOptions["tsconfigRaw"] & object,
        define: Object.fromEntries(
          Object.entries(place).map(([name, value]) => [`import.meta.${name}`, JSON.stringify(value)]),
        ),
      });
      return {
        // An ES module is strict without saying so.
        code: (hasModuleSyntax(source, path) ? '"use strict";' : "") + code.replace(/^#!/, "//"),
        map: `\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString("base64")}\n`,
      };
    } catch (error) {
      const [first] = (error as Partial<TransformFailure>).errors ?? [];
      throw first ? new Error(`${path}:${first.location?.line ?? 1}: ${first.text}`) : error;
    }
  }
}
