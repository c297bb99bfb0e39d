// Which files can change the result of a JavaScript check.
import { createRequire } from "node:module";
import { posix } from "node:path";
import type { InputRules } from "../inputs.js";
import { tsconfigChain } from "../../child/javascript/tsconfigs.js";
import { packages } from "./packages.js";

const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`\n]+)["'`]/g;

export const inputs: InputRules = {
  moduleNameOf,
  importedNames: (text) =>
    [...text.matchAll(IMPORT)].flatMap(([, specifier]) =>
      specifier!.startsWith("node:") ? [] : moduleNameOf(specifier!),
    ),
  packages,
  settings:
    /^(?:(?:package|[jt]sconfig(?:\..+)?)\.json|(?:vite|vitest|jest|babel|ava|playwright)\.(?:config|workspace)\.\w+|\.(?:babel|mocha)rc(?:\.\w+)?|\.(?:taprc|swcrc|nvmrc|node-version))$/,
  lockfiles: /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|yarn\.lock)$/,
  codeOf,
  extendedBy: (file) => (/\/[jt]sconfig[^/]*$/.test(file) ? tsconfigChain(file) : []),
};

function moduleNameOf(path: string): string {
  const stem = posix.basename(path).replace(/\.[cm]?[jt]sx?$/i, "");
  return stem === "index" ? posix.basename(posix.dirname(path)) : stem;
}

/** It drops comments, layout and types. */
function codeOf(text: string, file: string): string {
  const { transformSync } = createRequire(import.meta.url)("esbuild") as typeof import("esbuild");
  const loader = /\.[cm]?ts$/.test(file) ? "ts" : "tsx";
  try {
    return transformSync(text, { loader, minifyWhitespace: true, legalComments: "none", logLevel: "silent" })
      .code;
  } catch {
    return text;
  }
}
