// Tells ES modules from CommonJS, by Node's rules.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileFunction } from "node:vm";

const MODULE_ONLY =
  /import statement outside|Unexpected token 'export'|import\.meta|await is only valid|Identifier '(?:require|module|exports|__dirname|__filename)' has/;

export function needsTranspiling(path: string): boolean {
  return /\.(?:[cm]?ts|[jt]sx)$/.test(path);
}

export function packageTypeOf(file: string): "module" | "commonjs" | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    const manifest = join(folder, "package.json");
    if (existsSync(manifest)) return typeIn(manifest);
  }
  return undefined;
}

function typeIn(manifest: string): "module" | "commonjs" | undefined {
  try {
    const { type } = JSON.parse(readFileSync(manifest, "utf8").trim()) as { type?: unknown };
    return type === "module" || type === "commonjs" ? type : undefined;
  } catch {
    // Node reports a broken manifest itself, when the child loads the file.
    return undefined;
  }
}

/** Compiling runs nothing. */
export function hasModuleSyntax(source: string, path: string): boolean {
  if (needsTranspiling(path))
    return /^(?:import\s*[{*"']|import\s+\w+\s*(?:,|from\b)|export\s+[^=\s])/m.test(source);
  try {
    compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"]);
    return false;
  } catch (error) {
    return MODULE_ONLY.test((error as Error).message);
  }
}
