// Lists what a JavaScript or TypeScript file exports.
import type ts from "typescript";
import { SyntaxKind } from "./compiler.js";
import { importsOf } from "./imports.js";
import type { ModuleExports } from "./modules.js";
import { isFunction, literalText, nameText, pathOf, unwrapped, variablesOf } from "./nodes.js";

interface Export {
  name: string;
  value: ts.Node;
}

/** The exports that stand for something of another module's, as an extended `test` does. */
export function moduleExports(source: ts.SourceFile): ModuleExports {
  const imports = importsOf(source);
  const found: ModuleExports = { origins: [], stars: [] };
  for (const { name, value } of source.statements.flatMap(exportsIn)) {
    const origin = imports.originOf(value);
    if (origin) found.origins.push([name, origin]);
  }
  for (const statement of source.statements) {
    if (statement.kind !== SyntaxKind.ExportDeclaration) continue;
    const { exportClause, moduleSpecifier } = statement as ts.ExportDeclaration;
    const module = literalText(moduleSpecifier);
    if (module === undefined) continue;
    if (!exportClause) found.stars.push(module);
    for (const { name, propertyName = name } of exportClause?.kind === SyntaxKind.NamedExports
      ? exportClause.elements
      : []) {
      const path = [nameText(propertyName)!].filter((each) => each !== "default");
      found.origins.push([nameText(name)!, { module, path }]);
    }
  }
  return found;
}

/** Every export of the statement but those that it passes on from another module. */
export function exportsIn(statement: ts.Statement): Export[] {
  if (statement.kind === SyntaxKind.ExportAssignment)
    return [{ name: "default", value: unwrapped((statement as ts.ExportAssignment).expression) }];
  const assigned = assignmentIn(statement);
  const whole = assigned?.target === "module.exports" ? [{ name: "default", value: assigned.value }] : [];
  if (!hasModifier(statement, SyntaxKind.ExportKeyword)) return [...whole, ...separateExports(statement)];
  if (isFunction(statement) && hasModifier(statement, SyntaxKind.DefaultKeyword))
    return [{ name: "default", value: statement.name ?? statement }];
  return (isFunction(statement) ? [statement] : variablesOf(statement)).flatMap(({ name }) =>
    nameText(name) === undefined ? [] : { name: nameText(name)!, value: name! },
  );
}

export function hasModifier(statement: ts.Node, modifier: ts.SyntaxKind): boolean {
  return !!(statement as ts.FunctionDeclaration).modifiers?.some(({ kind }) => kind === modifier);
}

/** `export { a as b }`, `exports.a = …` and `module.exports = { … }`. */
export function separateExports(statement: ts.Statement): Export[] {
  if (statement.kind === SyntaxKind.ExportDeclaration) {
    const { exportClause, moduleSpecifier } = statement as ts.ExportDeclaration;
    if (moduleSpecifier || exportClause?.kind !== SyntaxKind.NamedExports) return [];
    return exportClause.elements.map((each) => ({
      name: nameText(each.name)!,
      value: each.propertyName ?? each.name,
    }));
  }
  const assigned = assignmentIn(statement);
  if (!assigned) return [];
  const { target, value } = assigned;
  const member = /^(?:module\.)?exports\.([^.]+)$/.exec(target)?.[1];
  if (member) return [{ name: member, value }];
  if (target !== "module.exports" || value.kind !== SyntaxKind.ObjectLiteralExpression) return [];
  return (value as ts.ObjectLiteralExpression).properties.flatMap((property) => {
    const name = nameText(property.name);
    if (name === undefined) return [];
    if (property.kind === SyntaxKind.ShorthandPropertyAssignment) return { name, value: property.name };
    return {
      name,
      value: property.kind === SyntaxKind.PropertyAssignment ? unwrapped(property.initializer) : property,
    };
  });
}

function assignmentIn(statement: ts.Statement): { target: string; value: ts.Node } | undefined {
  if (statement.kind !== SyntaxKind.ExpressionStatement) return undefined;
  const { kind, operatorToken, left, right } = (statement as ts.ExpressionStatement)
    .expression as ts.BinaryExpression;
  if (kind !== SyntaxKind.BinaryExpression || operatorToken.kind !== SyntaxKind.EqualsToken) return undefined;
  return { target: pathOf(left)?.join(".") ?? "", value: unwrapped(right) };
}
