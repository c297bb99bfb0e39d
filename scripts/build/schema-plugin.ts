// Compiles `#schema/NAME` to a validator for schemas/NAME.schema.json, so that ajv never loads at run time.
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import type { Plugin } from "esbuild";

export const schemaValidators: Plugin = {
  name: "schema-validators",
  setup(bundle) {
    bundle.onResolve({ filter: /^#schema\// }, ({ path }) => ({ path, namespace: "schema" }));
    bundle.onLoad({ filter: /./, namespace: "schema" }, ({ path }) => {
      const schema = readFileSync(`schemas/${path.slice("#schema/".length)}.schema.json`, "utf8");
      const ajv = new Ajv({ code: { source: true, esm: true }, verbose: true, allowUnionTypes: true });
      return {
        contents: standalone.default(ajv, ajv.compile(JSON.parse(schema))),
        resolveDir: process.cwd(),
      };
    });
  },
};
