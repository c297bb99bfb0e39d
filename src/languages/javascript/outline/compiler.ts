// The part of the TypeScript compiler that the audit uses. The build swaps this file for that part alone.
import { createRequire } from "node:module";
import type ts from "typescript";

// An `import` would scan all 9 MB for exported names, which costs a second in each test that loads this file.
export const { createSourceFile, forEachChild, SyntaxKind }: typeof ts = createRequire(import.meta.url)(
  "typescript",
);
