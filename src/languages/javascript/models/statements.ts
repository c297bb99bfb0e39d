// Lists the statements of a file that can run, for coverage.
import type ts from "typescript";
import { forEachChild, SyntaxKind } from "../outline/compiler.js";
import { startOf } from "../outline/syntax.js";

/** Offsets into the text. */
export interface StatementSpan {
  start: number;
  end: number;
}

const STATEMENTS = new Set([
  SyntaxKind.VariableStatement,
  SyntaxKind.ExpressionStatement,
  SyntaxKind.IfStatement,
  SyntaxKind.DoStatement,
  SyntaxKind.WhileStatement,
  SyntaxKind.ForStatement,
  SyntaxKind.ForInStatement,
  SyntaxKind.ForOfStatement,
  SyntaxKind.ContinueStatement,
  SyntaxKind.BreakStatement,
  SyntaxKind.ReturnStatement,
  SyntaxKind.SwitchStatement,
  SyntaxKind.ThrowStatement,
  SyntaxKind.TryStatement,
]);

/** The expression that is an arrow function's whole body counts as its `return`. */
export function statementsOf(source: ts.SourceFile): StatementSpan[] {
  const statements: StatementSpan[] = [];
  const add = (node: ts.Node): unknown =>
    statements.push({ start: startOf(node, source.text), end: node.end });
  const visit = (node: ts.Node): void => {
    const { modifiers, body } = node as ts.ArrowFunction;
    if (modifiers?.some(({ kind }) => kind === SyntaxKind.DeclareKeyword)) return;
    if (STATEMENTS.has(node.kind) && !runsNothing(node)) add(node);
    if (node.kind === SyntaxKind.ArrowFunction && body.kind !== SyntaxKind.Block) add(body);
    forEachChild(node, visit);
  };
  visit(source);
  return statements.sort((a, b) => a.start - b.start);
}

/** A directive such as "use strict", which a transpiler may drop. */
function runsNothing(node: ts.Node): boolean {
  return (
    node.kind === SyntaxKind.ExpressionStatement &&
    (node as ts.ExpressionStatement).expression.kind === SyntaxKind.StringLiteral
  );
}
