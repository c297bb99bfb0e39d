// Lists what a JavaScript or TypeScript file offers to a `call`.
import type ts from "typescript";
import type { Callable, Obstacle, Outline } from "../../../model/source.js";
import { SyntaxKind } from "./compiler.js";
import { type Imports, importsOf } from "./imports.js";
import {
  fingerprintOfBody,
  isFunction,
  isIdentifier,
  nameText,
  pathOf,
  unwrapped,
  variablesOf,
} from "./nodes.js";
import { registeredIn } from "./registrations.js";
import { startOf } from "./syntax.js";
import { isWitness } from "./witnesses.js";

/** `checkTotal` and `test_total`, but not `checkout` or `testimonial`. */
const CHECK_NAME = /^(?:test|check)(?![a-z])/;

interface Export {
  name: string;
  value: ts.Node;
}

export function javascriptOutline(source: ts.SourceFile, lineAt: (offset: number) => number): Outline {
  const imports = importsOf(source);
  const callables: Callable[] = [];
  const add = (
    name: string | undefined,
    node: ts.Node,
    value: ts.Node | undefined,
    isExported: boolean,
    binding?: string,
  ): void => {
    if (name === undefined) return;
    const obstacle = obstacleOf(value, imports);
    const executable = isExported && CHECK_NAME.test(name) && obstacle !== "not-a-function";
    callables.push({
      name,
      line: lineAt(startOf(node, source.text)),
      executable,
      ...(value && isFunction(value) && { fingerprint: fingerprintOfBody(value, source.text) }),
      ...(binding && { binding }),
      ...(obstacle && { obstacle }),
    });
  };

  for (const statement of source.statements) {
    const isExported = !!(statement as ts.FunctionDeclaration).modifiers?.some(
      ({ kind }) => kind === SyntaxKind.ExportKeyword,
    );
    // A declaration without a body is an overload's signature.
    if (isFunction(statement) && statement.body)
      add(nameText(statement.name), statement, statement, isExported);
    for (const variable of variablesOf(statement))
      add(nameText(variable.name), variable, variable.initializer, isExported);
  }

  const locals = new Map(callables.map((callable) => [callable.name, callable]));
  for (const { name, value } of source.statements.flatMap(separateExports)) {
    const local = isIdentifier(value) ? locals.get(nameText(value)!) : undefined;
    const executable = CHECK_NAME.test(name) && local?.obstacle !== "not-a-function";
    if (local?.name === name) local.executable = executable;
    else if (local) callables.push({ ...local, name, binding: local.name, executable });
    else if (!isIdentifier(value)) add(name, value, value, true, `module.exports[${JSON.stringify(name)}]`);
  }

  const { registrations, suites, nested, framework } = registeredIn(source, imports, lineAt);
  return { callables: [...callables, ...nested], registrations, suites, ...(framework && { framework }) };
}

function obstacleOf(initializer: ts.Node | undefined, imports: Imports): Obstacle | undefined {
  const value = initializer && unwrapped(initializer);
  if (!value || !isFunction(value)) return value && isWitness(value, imports) ? undefined : "not-a-function";
  if (value.asteriskToken) return "generator";
  const isRequired = (parameter: ts.ParameterDeclaration): boolean =>
    !parameter.initializer &&
    !parameter.questionToken &&
    !parameter.dotDotDotToken &&
    nameText(parameter.name) !== "this";
  return value.parameters.some(isRequired) ? "parameters" : undefined;
}

/** `export { a as b }`, `exports.a = …` and `module.exports = { … }`. */
function separateExports(statement: ts.Statement): Export[] {
  if (statement.kind === SyntaxKind.ExportDeclaration) {
    const { exportClause, moduleSpecifier } = statement as ts.ExportDeclaration;
    if (moduleSpecifier || exportClause?.kind !== SyntaxKind.NamedExports) return [];
    return exportClause.elements.map((each) => ({
      name: nameText(each.name)!,
      value: each.propertyName ?? each.name,
    }));
  }
  if (statement.kind !== SyntaxKind.ExpressionStatement) return [];
  const assignment = (statement as ts.ExpressionStatement).expression as ts.BinaryExpression;
  if (
    assignment.kind !== SyntaxKind.BinaryExpression ||
    assignment.operatorToken.kind !== SyntaxKind.EqualsToken
  )
    return [];
  const target = pathOf(assignment.left)?.join(".") ?? "";
  const value = unwrapped(assignment.right);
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
