// Reads the few shapes of syntax that an outline is made of.
import type ts from "typescript";
import { fingerprintOf } from "../../../parser/fingerprint.js";
import { SyntaxKind } from "./compiler.js";

export type FunctionNode =
  ts.FunctionDeclaration | ts.FunctionExpression | ts.ArrowFunction | ts.MethodDeclaration;

const FUNCTIONS = new Set([
  SyntaxKind.FunctionDeclaration,
  SyntaxKind.FunctionExpression,
  SyntaxKind.ArrowFunction,
  SyntaxKind.MethodDeclaration,
]);

const WRAPPERS = new Set([
  SyntaxKind.ParenthesizedExpression,
  SyntaxKind.AsExpression,
  SyntaxKind.SatisfiesExpression,
  SyntaxKind.NonNullExpression,
  SyntaxKind.TypeAssertionExpression,
  SyntaxKind.AwaitExpression,
]);

export const isFunction = (node: ts.Node): node is FunctionNode => FUNCTIONS.has(node.kind);
export const isCall = (node: ts.Node): node is ts.CallExpression => node.kind === SyntaxKind.CallExpression;
export const isIdentifier = (node: ts.Node): node is ts.Identifier => node.kind === SyntaxKind.Identifier;
export const isVariable = (node: ts.Node): node is ts.VariableDeclaration =>
  node.kind === SyntaxKind.VariableDeclaration;

/** The expression inside parentheses, type assertions and `await`. */
export function unwrapped(node: ts.Node): ts.Node {
  let inner = node;
  while (WRAPPERS.has(inner.kind)) inner = (inner as ts.ParenthesizedExpression).expression;
  return inner;
}

export function literalText(node: ts.Node | undefined): string | undefined {
  const isText =
    node?.kind === SyntaxKind.StringLiteral || node?.kind === SyntaxKind.NoSubstitutionTemplateLiteral;
  return isText ? (node as ts.StringLiteral).text : undefined;
}

/** The name of an identifier, or of a quoted property. */
export function nameText(node: ts.Node | undefined): string | undefined {
  return node && isIdentifier(node)
    ? (node.escapedText as string).replace(/^_(?=__)/, "")
    : literalText(node);
}

/** `test.skip.each(rows)` gives ["test", "skip", "each"]; `require("tap").test` gives ['"tap"', "test"]. */
export function pathOf(expression: ts.Node): string[] | undefined {
  const path: string[] = [];
  for (let node = unwrapped(expression); ; node = unwrapped(node)) {
    if (isIdentifier(node)) return [nameText(node)!, ...path.reverse()];
    if (node.kind === SyntaxKind.PropertyAccessExpression) {
      path.push(nameText((node as ts.PropertyAccessExpression).name) ?? "");
      node = (node as ts.PropertyAccessExpression).expression;
    } else if (node.kind === SyntaxKind.TaggedTemplateExpression)
      node = (node as ts.TaggedTemplateExpression).tag;
    else if (isCall(node)) {
      const loads =
        nameText(node.expression) === "require" || node.expression.kind === SyntaxKind.ImportKeyword;
      const specifier = loads ? literalText(node.arguments[0]) : undefined;
      if (specifier !== undefined) return [`"${specifier}"`, ...path.reverse()];
      node = node.expression;
    } else return undefined;
  }
}

export function variablesOf(statement: ts.Node): readonly ts.VariableDeclaration[] {
  return statement.kind === SyntaxKind.VariableStatement
    ? (statement as ts.VariableStatement).declarationList.declarations
    : [];
}

export function fingerprintOfBody(node: ts.Node, text: string): string {
  const { pos, end } = (isFunction(node) && node.body) || node;
  return fingerprintOf(text, pos, end);
}
