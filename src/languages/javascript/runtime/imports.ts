// Follows the imports that are written in the project's files, without running them.
import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import type ts from "typescript";
import { sourcesOf } from "../../../child/javascript/candidates.js";
import { Tsconfigs } from "../../../child/javascript/tsconfigs.js";
import { forEachChild, SyntaxKind } from "../outline/compiler.js";
import { isCall, literalText, nameText } from "../outline/nodes.js";
import { parseSource } from "../outline/syntax.js";
import { packageFolder } from "./packages.js";

export interface Reach {
  /** The project's own, as real paths. */
  files: Set<string>;
  packages: Set<string>;
  /** False where an import is computed, or leads nowhere that can be told from here. */
  isComplete: boolean;
}

export class ImportGraph {
  readonly #tsconfigs = new Tsconfigs();
  readonly #direct = new Map<string, Reach>();

  /** What these absolute files import, however far, and the files themselves. */
  reachOf(entries: string[]): Reach {
    const reach: Reach = { files: new Set(entries), packages: new Set(), isComplete: true };
    for (const file of reach.files) {
      if (!/\.[cm]?[jt]sx?$/.test(file)) continue;
      if (!this.#direct.has(file)) this.#direct.set(file, this.#importsOf(file));
      const { files, packages, isComplete } = this.#direct.get(file)!;
      for (const each of files) reach.files.add(each);
      for (const each of packages) reach.packages.add(each);
      reach.isComplete &&= isComplete;
    }
    return reach;
  }

  #importsOf(file: string): Reach {
    const text = attempt(() => readFileSync(file, "utf8")) ?? "";
    const specifiers = specifiersIn(parseSource(text, file));
    const reach: Reach = {
      files: new Set(),
      packages: new Set(),
      isComplete: !specifiers.includes(undefined),
    };
    for (const specifier of specifiers) {
      if (specifier === undefined || isBuiltin(specifier)) continue;
      const found =
        attempt(() => this.#tsconfigs.resolve(specifier, file)) ??
        attempt(() => createRequire(file).resolve(specifier));
      const name = /^(?:@[^/]+\/)?[^./#][^/]*/.exec(specifier)?.[0];
      if (found && !found.includes("/node_modules/"))
        for (const each of [found, ...sourcesOf(found).filter(existsSync)]) reach.files.add(each);
      else if (name && found) reach.packages.add(name);
      // A package that offers only `import` cannot be resolved from here, and may be a link to the project's own.
      else if (!name || !packageFolder(name, file)?.includes("/node_modules/")) reach.isComplete = false;
    }
    return reach;
  }
}

/** What each import, re-export and `require` names, or undefined where that is computed. */
function specifiersIn(source: ts.SourceFile): (string | undefined)[] {
  const specifiers: (string | undefined)[] = [];
  // A loop, since a long chain of operators would overflow the stack of a recursive walk.
  const nodes: ts.Node[] = [source];
  for (const node of nodes) {
    const specifier = specifierOf(node);
    if (specifier) specifiers.push(literalText(specifier));
    forEachChild(node, (child) => void nodes.push(child));
  }
  return specifiers;
}

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (node.kind === SyntaxKind.ExternalModuleReference)
    return (node as ts.ExternalModuleReference).expression;
  if (!isCall(node)) return (node as Partial<ts.ImportDeclaration>).moduleSpecifier;
  const callee = (node.expression as Partial<ts.PropertyAccessExpression>).name ?? node.expression;
  return callee.kind === SyntaxKind.ImportKeyword || nameText(callee) === "require"
    ? node.arguments[0]
    : undefined;
}

function attempt(look: () => string | undefined): string | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
