// Parses JavaScript or TypeScript, and finds its literals and block comments.
import type ts from "typescript";
import type { Region, SyntaxFault } from "../../../parser/regions.js";
import { createSourceFile, forEachChild, SyntaxKind } from "./compiler.js";

const LATEST_TARGET = 99;
const SKIP_JSDOC = 1;

const LITERALS = new Set([
  SyntaxKind.StringLiteral,
  SyntaxKind.RegularExpressionLiteral,
  SyntaxKind.NoSubstitutionTemplateLiteral,
  SyntaxKind.TemplateHead,
  SyntaxKind.TemplateMiddle,
  SyntaxKind.TemplateTail,
  SyntaxKind.JsxText,
]);

export function parseSource(text: string, file: string): ts.SourceFile {
  return createSourceFile(file.toLowerCase(), text, {
    languageVersion: LATEST_TARGET,
    jsDocParsingMode: SKIP_JSDOC,
  });
}

export function syntaxFault(
  source: ts.SourceFile,
  lineAt: (offset: number) => number,
): SyntaxFault | undefined {
  const [first] = (source as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] })
    .parseDiagnostics;
  if (!first) return undefined;
  const { messageText } = first;
  return {
    line: lineAt(first.start),
    message: typeof messageText === "string" ? messageText : messageText.messageText,
  };
}

/** Outside the literals that the compiler found, `//` and a block comment's opener can only start comments. */
export function javascriptRegions(source: ts.SourceFile): Region[] {
  const { text } = source;
  const regions: Region[] = [];
  let scanned = 0;
  const scanCommentsTo = (end: number): void => {
    for (const { 0: comment, index } of text
      .slice(scanned, end)
      .matchAll(/\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/g)) {
      if (comment[1] === "*")
        regions.push({ kind: "comment", start: scanned + index, end: scanned + index + comment.length });
    }
  };
  for (const literal of literalsOf(source)) {
    const start = literal.kind === SyntaxKind.JsxText ? literal.pos : startOf(literal, text);
    scanCommentsTo(start);
    regions.push({ kind: "string", start, end: literal.end });
    scanned = literal.end;
  }
  scanCommentsTo(text.length);
  return regions;
}

const TRIVIUM = /\s+|(?:\/\/|#!)[^\n]*|\/\*[^]*?\*\//y;

/** A node's `pos` includes the comments before it. */
export function startOf(node: ts.Node, text: string): number {
  let start = node.pos;
  for (TRIVIUM.lastIndex = start; start < node.end && TRIVIUM.test(text);) start = TRIVIUM.lastIndex;
  return Math.min(start, node.end);
}

function literalsOf(source: ts.SourceFile): ts.Node[] {
  const literals: ts.Node[] = [];
  const pending: ts.Node[] = [source];
  for (let node; (node = pending.pop());) {
    if (LITERALS.has(node.kind)) literals.push(node);
    else forEachChild(node, (child) => void pending.push(child));
  }
  return literals.sort((a, b) => a.pos - b.pos);
}
