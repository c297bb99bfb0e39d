// Usage: tsx bench/pretense/main.ts [--first-seed N] [--misses] [system names…]
//        tsx bench/pretense/main.ts deep|races [--first-seed N] [--seeds N] [system names…]
// Bundles the comparison before running it: tsx names every closure as it is made, which would be what is timed.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const suite = ["deep", "races"].includes(process.argv[2]!) ? `${process.argv.splice(2, 1)[0]}/` : "";
const folder = mkdtempSync(join(tmpdir(), "pretense-bench-"));
try {
  const outfile = join(folder, "compare.mjs");
  const entry = fileURLToPath(new URL(`${suite}compare.ts`, import.meta.url));
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
  });
  await import(pathToFileURL(outfile).href);
} finally {
  rmSync(folder, { recursive: true });
}
