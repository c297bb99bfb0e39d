// Traces a file's top-level names to the modules that they come from.
import type ts from "typescript";
import type { Framework } from "../../../model/source.js";
import { SyntaxKind } from "./compiler.js";
import { isFunction, isIdentifier, literalText, nameText, pathOf, unwrapped, variablesOf } from "./nodes.js";

/** Where an expression leads: `it.skip`, imported from node:test, is `{ module: "node:test", path: ["it", "skip"] }`. */
export interface Origin {
  /** Undefined for a global. */
  module: string | undefined;
  path: string[];
}

export interface Imports {
  /** Undefined for what the file defines itself. */
  originOf(expression: ts.Node): Origin | undefined;
  framework: Framework | undefined;
}

const FRAMEWORKS = new Map<string | undefined, Framework>([
  ["node:test", "node:test"],
  ["tap", "tap"],
  ["vitest", "vitest"],
  ["@jest/globals", "jest"],
]);

export function frameworkOf(module: string | undefined): Framework | undefined {
  return FRAMEWORKS.get(module);
}

export function importsOf(source: ts.SourceFile): Imports {
  const origins = new Map<string, Origin | undefined>();

  function originOf(expression: ts.Node): Origin | undefined {
    const [head, ...rest] = pathOf(expression) ?? [];
    if (head === undefined) return undefined;
    const root = head.startsWith('"')
      ? { module: head.slice(1, -1), path: [] }
      : origins.has(head)
        ? origins.get(head)
        : { module: undefined, path: [head] };
    return (
      root && { module: root.module, path: [...root.path, ...rest].filter((name) => name !== "default") }
    );
  }

  function bind(name: ts.BindingName, origin: Origin | undefined): void {
    if (isIdentifier(name)) return void origins.set(nameText(name)!, origin);
    if (name.kind !== SyntaxKind.ObjectBindingPattern) return;
    for (const element of name.elements) {
      const member = nameText(element.propertyName ?? element.name) ?? "";
      bind(element.name, origin && { module: origin.module, path: [...origin.path, member] });
    }
  }

  for (const statement of source.statements) {
    if (statement.kind === SyntaxKind.ImportDeclaration) {
      const { importClause, moduleSpecifier } = statement as ts.ImportDeclaration;
      if (!importClause || importClause.phaseModifier === SyntaxKind.TypeKeyword) continue;
      const module = literalText(moduleSpecifier);
      const { name, namedBindings } = importClause;
      // Other runners' default export is their `test`, when it is imported under that name.
      if (name) bind(name, { module, path: frameworkOf(module) ? [] : [nameText(name)!] });
      if (namedBindings?.kind === SyntaxKind.NamespaceImport) bind(namedBindings.name, { module, path: [] });
      for (const each of namedBindings?.kind === SyntaxKind.NamedImports ? namedBindings.elements : []) {
        if (!each.isTypeOnly) bind(each.name, { module, path: [nameText(each.propertyName ?? each.name)!] });
      }
    } else if (statement.kind === SyntaxKind.ImportEqualsDeclaration) {
      const { name, moduleReference } = statement as ts.ImportEqualsDeclaration;
      bind(name, {
        module: literalText((moduleReference as ts.ExternalModuleReference).expression),
        path: [],
      });
    } else if (isFunction(statement) && statement.name && statement.body)
      bind(statement.name as ts.Identifier, undefined);
    for (const { name, initializer } of variablesOf(statement)) {
      if (!initializer) continue;
      const origin = isFunction(unwrapped(initializer)) ? undefined : originOf(initializer);
      const isOtherRunner = origin?.path.length === 0 && !frameworkOf(origin.module) && isIdentifier(name);
      bind(name, isOtherRunner ? { module: origin.module, path: [nameText(name)!] } : origin);
    }
  }

  const framework = [...origins.values()].map((origin) => frameworkOf(origin?.module)).find(Boolean);
  return { originOf, framework };
}
