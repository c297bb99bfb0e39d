// Which files can change the result of a JavaScript check.
import { posix } from "node:path";
import type { InputRules } from "../inputs.js";
import { tsconfigChain } from "../../child/javascript/tsconfigs.js";

const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`\n]+)["'`]/g;

export const inputs: InputRules = {
  moduleNameOf,
  importedNames: (text) =>
    [...text.matchAll(IMPORT)].flatMap(([, specifier]) =>
      specifier!.startsWith("node:") ? [] : moduleNameOf(specifier!),
    ),
  settings:
    /^(?:(?:package|[jt]sconfig(?:\..+)?)\.json|(?:vite|vitest|jest|babel)\.(?:config|workspace)\.\w+|\.babelrc(?:\.\w+)?|\.(?:taprc|swcrc|nvmrc|node-version))$/,
  lockfiles: /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|yarn\.lock)$/,
  extendedBy: (file) => (/\/[jt]sconfig[^/]*$/.test(file) ? tsconfigChain(file) : []),
};

function moduleNameOf(path: string): string {
  const stem = posix.basename(path).replace(/\.[cm]?[jt]sx?$/i, "");
  return stem === "index" ? posix.basename(posix.dirname(path)) : stem;
}
