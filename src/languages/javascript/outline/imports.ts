// Traces a file's top-level names to the modules that they come from.
import type ts from "typescript";
import { SyntaxKind } from "./compiler.js";
import { referencesOf } from "./modules.js";
import {
  isCall,
  isFunction,
  isIdentifier,
  literalText,
  nameText,
  pathOf,
  unwrapped,
  variablesOf,
} from "./nodes.js";
import { frameworkOf, isCurried, kindOf, type NameOrigin, originOfGlobal } from "./rules.js";

export interface Imports {
  /** Undefined for what the file defines itself. */
  originOf(expression: ts.Node): NameOrigin | undefined;
  /** Where the origin leads once the project's other files are followed. */
  followed(origin: NameOrigin): NameOrigin;
  /** Hears of a variable inside a function, which may be a test function under another name. */
  noteLocal(name: string, value: ts.Node): void;
  framework: string | undefined;
}

export function importsOf(source: ts.SourceFile, imported: Record<string, unknown> = {}): Imports {
  const origins = new Map<string, NameOrigin | undefined>();

  function originOf(expression: ts.Node): NameOrigin | undefined {
    const value = unwrapped(expression);
    if (value.kind === SyntaxKind.ConditionalExpression) {
      // As in `isLinux ? test : test.skip`.
      const { whenTrue, whenFalse } = value as ts.ConditionalExpression;
      const [one, other] = [originOf(whenTrue), originOf(whenFalse)];
      return one && other && one.module === other.module ? { ...one, indirect: true } : undefined;
    }
    const [head, ...rest] = pathOf(value) ?? [];
    if (head === undefined) return undefined;
    const root: NameOrigin | undefined = head.startsWith('"')
      ? { module: head.slice(1, -1), path: [] }
      : origins.has(head)
        ? origins.get(head)
        : originOfGlobal(head);
    return root && { ...root, path: [...root.path, ...rest].filter((name) => name !== "default") };
  }

  function followed(origin: NameOrigin): NameOrigin {
    for (const [reference, rest] of referencesOf(origin)) {
      const found = imported[reference] as NameOrigin | undefined;
      const whole = found && { module: found.module, path: [...found.path, ...rest] };
      if (whole && kindOf(whole))
        return kindOf(origin) && !origin.indirect ? whole : { ...whole, indirect: true };
    }
    return origin;
  }

  function noteLocal(name: string, value: ts.Node): void {
    const callee = isCall(value) ? pathOf(value.expression)?.at(-1) : undefined;
    const origin = origins.has(name) || (callee && !isCurried(callee)) ? undefined : originOf(value);
    const isTestFunction = origin && origin.path.length > 0 && kindOf(followed(origin));
    if (isTestFunction && !kindOf({ module: undefined, path: [name] }))
      origins.set(name, { ...origin, indirect: true });
  }

  function bind(name: ts.BindingName, origin: NameOrigin | undefined): void {
    if (isIdentifier(name)) return void origins.set(nameText(name)!, origin);
    if (name.kind !== SyntaxKind.ObjectBindingPattern) return;
    for (const element of name.elements) {
      const member = nameText(element.propertyName ?? element.name) ?? "";
      bind(element.name, origin && { ...origin, path: [...origin.path, member] });
    }
  }

  for (const statement of source.statements) {
    if (statement.kind === SyntaxKind.ImportDeclaration) {
      const { importClause, moduleSpecifier } = statement as ts.ImportDeclaration;
      if (!importClause || importClause.phaseModifier === SyntaxKind.TypeKeyword) continue;
      const module = literalText(moduleSpecifier);
      const { name, namedBindings } = importClause;
      // Other runners' default export is their `test`, when it is imported under that name.
      if (name)
        bind(
          name,
          frameworkOf(module) ? { module, path: [] } : { module, path: [nameText(name)!], isDefault: true },
        );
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
      bind(name, isOtherRunner ? { ...origin, path: [nameText(name)!], isDefault: true } : origin);
    }
  }

  const framework = [...origins.values()].map((origin) => frameworkOf(origin?.module)).find(Boolean);
  return { originOf, followed, noteLocal, framework };
}
