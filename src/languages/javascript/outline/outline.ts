// Lists what a JavaScript or TypeScript file offers to a `call`.
import type ts from "typescript";
import { groupBy } from "../../../model/lists/group-by.js";
import type { Callable, Obstacle, Outline } from "../../../model/source.js";
import type { Surroundings } from "../../reading.js";
import { SyntaxKind } from "./compiler.js";
import { exportsIn, hasModifier, separateExports } from "./exports.js";
import { type Imports, importsOf } from "./imports.js";
import { fingerprintOfBody, isFunction, isIdentifier, nameText, unwrapped, variablesOf } from "./nodes.js";
import { registeredIn } from "./registrations.js";
import { startOf } from "./syntax.js";
import { isWitness } from "./witnesses.js";

/** `checkTotal` and `test_total`, but not `checkout` or `testimonial`. */
const CHECK_NAME = /^(?:test|check)(?![a-z])/;

export function javascriptOutline(
  source: ts.SourceFile,
  lineAt: (offset: number) => number,
  { imported, isHelper }: Surroundings = {},
): Outline {
  const imports = importsOf(source, imported);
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
    const isExported = hasModifier(statement, SyntaxKind.ExportKeyword);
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

  // In a test folder's helper files, only what could be called as it stands is taken for a test.
  if (isHelper) for (const each of callables) each.executable &&= !each.obstacle;

  const exported = groupBy(source.statements.flatMap(exportsIn), ({ value }) => nameText(value) ?? value);
  const exportedAs = (local: ts.Node): string[] =>
    exported.get(nameText(local) ?? local)?.map(({ name }) => name) ?? [];
  const registered = registeredIn(source, imports, lineAt, exportedAs);
  return { ...registered, callables: [...callables, ...registered.callables] };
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
