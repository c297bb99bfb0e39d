// Runs esbuild, and remembers what went into each bundle so that a later build can leave it as it is.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { build, type BuildOptions, type Metafile } from "esbuild";
import { INSTALLED } from "./libraries.js";

export const RECORD = "dist/bundles.json";

type Bundles = Record<string, { sources: string[]; digest: string | undefined }>;

export class Bundler {
  readonly metafiles: Metafile[] = [];
  private readonly bundles: Bundles = existsSync(RECORD)
    ? (JSON.parse(readFileSync(RECORD, "utf8")) as Bundles)
    : {};

  constructor(private readonly defaults: BuildOptions) {}

  async bundle(options: BuildOptions): Promise<void> {
    const key = options.outfile ?? JSON.stringify([options.entryPoints, options.format]);
    const last = this.bundles[key];
    if (last?.digest && last.digest === digestOf(last.sources)) return;
    const { metafile } = await build({
      bundle: true,
      platform: "node",
      target: "node20.19",
      format: "esm",
      outdir: options.outfile ? undefined : "dist",
      logLevel: "warning",
      external: INSTALLED,
      // The `main` of some packages is a UMD file, whose imports no bundler can follow.
      mainFields: ["module", "main"],
      ...this.defaults,
      ...options,
      metafile: true,
    });
    const sources = Object.keys(metafile.inputs).filter((file) => !file.includes("node_modules/"));
    this.bundles[key] = { sources, digest: digestOf(sources) };
    this.metafiles.push(metafile);
  }

  saveRecord(): void {
    writeFileSync(RECORD, JSON.stringify(this.bundles));
  }
}

/** Undefined where a source is gone or was made by a plug-in. Such a bundle is always built. */
function digestOf(sources: string[]): string | undefined {
  if (!sources.every((file) => existsSync(file))) return undefined;
  return sources.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256")).digest("hex");
}
