// Makes `#page/FILE` the text of src/formats/html/page/FILE, bundled for a browser, so that the HTML report can embed it.
import { build, type Plugin } from "esbuild";

export const pageAssets: Plugin = {
  name: "page-assets",
  setup(bundle) {
    bundle.onResolve({ filter: /^#page\// }, ({ path }) => ({ path, namespace: "page" }));
    bundle.onLoad({ filter: /./, namespace: "page" }, async ({ path }) => {
      const { outputFiles } = await build({
        entryPoints: [`src/formats/html/page/${path.slice("#page/".length)}`],
        bundle: true,
        minify: true,
        write: false,
        target: ["chrome110", "firefox115", "safari16"],
      });
      return { contents: outputFiles[0]!.text, loader: "text" };
    });
  },
};
