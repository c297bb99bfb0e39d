// Supplies `#page/FILE` where src/ is imported directly, as the build's page-plugin.ts does for the bundle.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const file = decodeURIComponent(new URL(import.meta.url).search.slice(1));
const entry = fileURLToPath(new URL(`../../src/formats/html/page/${file}`, import.meta.url));

export default buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false }).outputFiles[0]
  .text;
