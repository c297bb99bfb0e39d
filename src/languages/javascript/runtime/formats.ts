// Tells ES modules from CommonJS, by Node's rules.
import { readFileSync } from "node:fs";
import { compileFunction } from "node:vm";
import { TRANSPILED } from "../../../child/javascript/candidates.js";
import { manifestIn, packagesAbove } from "./packages.js";

const MODULE_ONLY =
  /import statement outside|Unexpected token 'export'|import\.meta|await is only valid|Identifier '(?:require|module|exports|__dirname|__filename)' has/;

/** As Node would load it. Outside a "type": "module" package, TypeScript is CommonJS unless it cannot be. */
export async function formatOf(file: string): Promise<"module" | "commonjs"> {
  if (/\.[cm][jt]s$/.test(file)) return /\.m[jt]s$/.test(file) ? "module" : "commonjs";
  const type = packageTypeOf(file);
  if (type === "module") return type;
  try {
    const source = readFileSync(file, "utf8");
    if (!TRANSPILED.test(file)) return type ?? (hasModuleSyntax(source, file) ? "module" : "commonjs");
    // tsx's `require` would take the rest of the path for a query.
    if (file.includes("?")) return "module";
    if (!/\bawait\b/.test(source)) return "commonjs";
    const { transform } = await import("esbuild");
    await transform(source, { loader: file.endsWith("x") ? "tsx" : "ts", format: "cjs" });
    return "commonjs";
  } catch (error) {
    // Any other fault shows again when the child loads the file.
    return String(error).includes("Top-level await") ? "module" : "commonjs";
  }
}

export function packageTypeOf(file: string): "module" | "commonjs" | undefined {
  const [folder] = packagesAbove(file);
  const type = folder && manifestIn(folder).type;
  return type === "module" || type === "commonjs" ? type : undefined;
}

/** Compiling runs nothing. */
export function hasModuleSyntax(source: string, path: string): boolean {
  if (TRANSPILED.test(path))
    return /^(?:import\s*[{*"']|import\s+\w+\s*(?:,|from\b)|export\s+[^=\s])/m.test(source);
  try {
    compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"]);
    return false;
  } catch (error) {
    return MODULE_ONLY.test((error as Error).message);
  }
}
