// The part of the TypeScript compiler that the audit uses. The build swaps this file for that part alone.
import ts from "typescript";

export const { createSourceFile, forEachChild, SyntaxKind } = ts;
