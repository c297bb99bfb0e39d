// Finds the tests that a file registers with `test()` or `it()`, and the functions nested out of a call's reach.
import type ts from "typescript";
import type { Callable, Framework, RegisteringCall, Suite } from "../../../model/source.js";
import { forEachChild, SyntaxKind } from "./compiler.js";
import { frameworkOf, type Imports, type Origin } from "./imports.js";
import {
  fingerprintOfBody,
  type FunctionNode,
  isCall,
  isFunction,
  isIdentifier,
  isVariable,
  literalText,
  nameText,
  pathOf,
  unwrapped,
  variablesOf,
} from "./nodes.js";
import { type Enclosure, Places } from "./places.js";
import { startOf } from "./syntax.js";

export interface Registered {
  registrations: RegisteringCall[];
  suites: Suite[];
  nested: Callable[];
  framework: Framework | undefined;
}

interface Scope {
  suites: (string | null)[];
  /** Parameters and local variables that hide an import. */
  hidden: Set<string | undefined>;
  inTest: boolean;
  floats: boolean;
  enclosure: Enclosure | undefined;
}

const TESTS = new Set(["test", "it", "xit", "fit", "xtest"]);
const SUITES = new Set(["describe", "suite", "xdescribe", "fdescribe"]);
const MODIFIERS = new Set([
  "only",
  "skip",
  "todo",
  "concurrent",
  "sequential",
  "serial",
  "shuffle",
  "fails",
  "failing",
  "extend",
]);
/** These take arguments of their own, and return the function that registers. */
const CURRIED = new Set(["each", "for", "skipIf", "runIf", "extend"]);
const LOOPS = new Set(["forEach", "map", "flatMap"]);
/** A file of plain functions that calls one of these unimported can run only under vitest or jest. */
const RUNNERS_GLOBALS = new Set(["expect", "jest", "vi", "beforeAll", "beforeEach", "afterAll", "afterEach"]);

export function registeredIn(
  source: ts.SourceFile,
  imports: Imports,
  lineAt: (offset: number) => number,
): Registered {
  const places = new Places();
  const enclosures: (Enclosure | undefined)[] = [];
  const found: Registered = {
    registrations: [],
    suites: places.suites,
    nested: [],
    framework: imports.framework,
  };
  const topLevel = new Set<ts.Node>(
    source.statements.flatMap((statement) => [statement, ...variablesOf(statement)]),
  );
  const lineOf = (node: ts.Node): number => lineAt(startOf(node, source.text));

  const suiteEnclosures: Enclosure[] = [];
  let usesGlobals = false;
  /** Functions that run where they stand. */
  const inlineBodies = new Set<ts.Node>();
  const functionNames = new Map<ts.Node, ts.Node | undefined>();
  const declaringNames = new Set<ts.Node | undefined>();

  function visit(node: ts.Node, outer: Scope, block: ts.Node): void {
    if (isIdentifier(node)) {
      if (!outer.inTest && !declaringNames.has(node))
        places.noteUse(nameText(node)!, node.pos, outer.enclosure);
      return;
    }
    let scope = outer;
    const value = isVariable(node) ? node.initializer : node.kind === SyntaxKind.FunctionDeclaration && node;
    if (value && isFunction(value)) {
      const { name } = node as ts.FunctionDeclaration;
      functionNames.set(value, name);
      declaringNames.add(name);
      if (nameText(name) && !topLevel.has(node))
        found.nested.push({
          name: nameText(name)!,
          line: lineOf(node),
          executable: false,
          obstacle: "nested",
        });
    }
    if (isFunction(node) && !scope.inTest && !inlineBodies.has(node)) {
      const name = nameText(functionNames.get(node));
      scope = { ...scope, floats: true, enclosure: places.inFunction(name, block, scope.enclosure) };
    }
    if (isFunction(node) && !scope.inTest && node.parameters.length > 0) {
      scope = {
        ...scope,
        hidden: new Set([...scope.hidden, ...node.parameters.map(({ name }) => nameText(name))]),
      };
    } else if (isCall(node) && !scope.inTest) scope = enterCall(node, scope);
    if (!usesGlobals && isCall(node)) usesGlobals = isRunnersGlobal(imports.originOf(node.expression));
    forEachChild(node, (child) => visit(child, scope, node.kind === SyntaxKind.Block ? node : block));
  }

  function enterCall(call: ts.CallExpression, scope: Scope): Scope {
    const [title] = call.arguments;
    if (title && LOOPS.has(nameText((call.expression as ts.PropertyAccessExpression).name) ?? ""))
      inlineBodies.add(title);
    const origin =
      title && !scope.hidden.has(pathOf(call.expression)?.[0])
        ? imports.originOf(call.expression)
        : undefined;
    const kind = origin && kindOf(origin, call);
    if (!title || !origin || !kind) return scope;
    const table = origin.path.some((name) => name === "each" || name === "for");
    const text = literalText(title);
    const written = text ?? nameOfComputed(source.text.slice(startOf(title, source.text), title.end));
    if (kind === "suite") {
      for (const each of call.arguments) inlineBodies.add(unwrapped(each));
      const isComputed = table || text === undefined;
      const suite: Suite = { title: written, line: lineOf(call), ...(isComputed && { computed: true }) };
      const enclosure: Enclosure = { suite, outer: scope.enclosure };
      suiteEnclosures.push(enclosure);
      return { ...scope, suites: [...scope.suites, isComputed ? null : written], enclosure };
    }

    const body = call.arguments
      .map(unwrapped)
      .findLast(
        (each) => isFunction(each) || (isIdentifier(each) && (each !== title || call.arguments.length === 1)),
      );
    // A project's own `test(value)` is not a registration; one of a known runner may lack a body, as a todo does.
    if (!body && call.arguments.length === 1 && text === undefined) return scope;
    found.framework ??= frameworkOf(origin.module);
    const passes = call.arguments.slice(call.arguments.length === 1 ? 0 : 1).find(isIdentifier);
    const wraps = body && isFunction(body) ? soleCallIn(body) : undefined;
    found.registrations.push({
      title: written,
      ...(text === undefined && { computed: true }),
      line: lineOf(call),
      suites: scope.suites,
      ...(scope.floats && { floats: true }),
      ...(table && { table }),
      ...(body && isFunction(body) && body.asteriskToken && { generator: true }),
      ...(passes && !call.arguments.some(isFunction) && { passes: nameText(body ?? passes) }),
      ...(wraps && { wraps }),
      ...(body && { fingerprint: fingerprintOfBody(body, source.text) }),
      places: [],
    });
    enclosures.push(scope.enclosure);
    return { ...scope, inTest: true };
  }

  visit(
    source,
    { suites: [], hidden: new Set(), inTest: false, floats: false, enclosure: undefined },
    source,
  );
  for (const enclosure of suiteEnclosures) places.within(enclosure);
  found.registrations.forEach((each, at) => (each.places = places.within(enclosures[at])));
  if (found.registrations.length > 0 || usesGlobals) found.framework ??= "globals";
  return found;
}

/** It names a gap in the baseline, so a formatter's choice of quotes, spaces and commas must not change it. */
function nameOfComputed(expression: string): string {
  const tight = (code: string): string =>
    code
      .replaceAll("'", '"')
      .replace(/,\s*(?=[)\]}])/g, "")
      .replace(/\s*([^\w\s"`$])\s*/g, "$1");
  const isTemplate = /^`[^`]*`$/.test(expression);
  const name = isTemplate ? expression.replace(/\$\{[^}]*\}/g, tight) : tight(expression);
  return name.replace(/\s+/g, " ").slice(0, 80);
}

function isRunnersGlobal(origin: Origin | undefined): boolean {
  return !!origin && origin.module === undefined && RUNNERS_GLOBALS.has(origin.path[0]!);
}

function kindOf({ module, path }: Origin, call: ts.CallExpression): "test" | "suite" | undefined {
  const callee = unwrapped(call.expression);
  const isCurrying =
    callee.kind === SyntaxKind.PropertyAccessExpression &&
    CURRIED.has(path.at(-1) ?? "") &&
    CURRIED.has(pathOf(callee)!.at(-1)!);
  if (isCurrying) return undefined;
  const names = path.filter((name) => !MODIFIERS.has(name) && !CURRIED.has(name));
  // node:test's default export is `test` itself, and tap's has `only`, `skip` and `todo`.
  if (names.length === 0)
    return module === "node:test" || (module === "tap" && path.length > 0) ? "test" : undefined;
  const isChain = names.slice(0, -1).every((name) => name === "test" || (name === "t" && module === "tap"));
  if (!isChain) return undefined;
  return TESTS.has(names.at(-1)!) ? "test" : SUITES.has(names.at(-1)!) ? "suite" : undefined;
}

/** The name of `fn`, where the body does nothing but call `fn()` or `fn(t)`. */
function soleCallIn({ body, parameters }: FunctionNode): string | undefined {
  let node: ts.Node | undefined = body;
  if (body?.kind === SyntaxKind.Block) {
    const { statements } = body as ts.Block;
    node = statements.length === 1 ? (statements[0] as ts.ExpressionStatement).expression : undefined;
  }
  const call = node && unwrapped(node);
  if (!call || !isCall(call)) return undefined;
  const passesOn = call.arguments.every(
    (each, at) => isIdentifier(each) && nameText(each) === nameText(parameters[at]?.name),
  );
  return passesOn ? nameText(call.expression) : undefined;
}
