// Writes dist/types: the declarations that the package's entry points reach, which must need no other package.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import ts from "typescript";

const EMITTED = "dist/all-types";

export function writeDeclarations(): void {
  const tsc = createRequire(import.meta.url).resolve("typescript/lib/tsc.js");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { stdio: "inherit" });
  const reached = new Set(["index.d.ts", "pretense/index.d.ts"]);
  for (const file of reached) {
    const { importedFiles } = ts.preProcessFile(readFileSync(join(EMITTED, file), "utf8"));
    for (const { fileName } of importedFiles) {
      if (fileName.startsWith(".")) reached.add(join(dirname(file), fileName.replace(/\.js$/, ".d.ts")));
      else if (!fileName.startsWith("node:"))
        throw new Error(`the published ${file} imports "${fileName}", which users do not have`);
    }
    cpSync(join(EMITTED, file), join("dist/types", file));
  }
  rmSync(EMITTED, { recursive: true });
}
