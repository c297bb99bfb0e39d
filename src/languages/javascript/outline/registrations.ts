// Finds the tests and suites that a file registers, and the functions nested out of a call's reach.
import type ts from "typescript";
import { groupBy } from "../../../model/lists/group-by.js";
import type { Callable, Outline, RegisteringCall, Suite } from "../../../model/source.js";
import { forEachChild, SyntaxKind } from "./compiler.js";
import type { Imports } from "./imports.js";
import { referencesOf } from "./modules.js";
import {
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
import { bodyOf, titleOf } from "./registering-call.js";
import {
  frameworkOf,
  hasConditions,
  isCurried,
  isOrdinaryWord,
  isRetitled,
  isRunnersGlobal,
  isTable,
  kindOf,
  type NameOrigin,
} from "./rules.js";
import { startOf } from "./syntax.js";

interface Scope {
  /** The suites that enclose it in the text. */
  suites: (string | null)[];
  /** Parameters that hide an import. */
  hidden: Set<string | undefined>;
  /** Those, and the names that destructuring takes from a parameter. */
  parameters: Set<string | undefined>;
  inTest: boolean;
  floats: boolean;
  enclosure: Enclosure | undefined;
  block: ts.Node;
}

const LOOPS = new Set(["forEach", "map", "flatMap"]);

/** The outline's `callables` are the nested functions. `exportedAs` gives the names under which a function is exported. */
export function registeredIn(
  source: ts.SourceFile,
  imports: Imports,
  lineAt: (offset: number) => number,
  exportedAs: (local: ts.Node) => string[],
): Outline {
  const places = new Places();
  const nested: Callable[] = [];
  const tests: [Omit<RegisteringCall, "places">, Enclosure | undefined][] = [];
  const borrowed: [reference: string, Enclosure | undefined][] = [];
  const [suites, references] = [new Set<Enclosure>(), new Set<string>()];
  const topLevel = new Set<ts.Node>(source.statements.flatMap((each) => [each, ...variablesOf(each)]));
  /** Arguments that run where they stand. */
  const inline = new Set<ts.Node>();
  const functionNames = new Map<ts.Node, ts.Node | undefined>();
  const lineOf = (node: ts.Node): number => lineAt(startOf(node, source.text));
  let framework = imports.framework;
  let usesGlobals = false;

  function visit(node: ts.Node, outer: Scope): void {
    let scope = node.kind === SyntaxKind.Block && !outer.inTest ? { ...outer, block: node } : outer;
    if (isVariable(node) || node.kind === SyntaxKind.FunctionDeclaration) declare(node, scope);
    if (isFunction(node) && !scope.inTest) scope = enterFunction(node, scope);
    else if (isCall(node) && !scope.inTest) {
      scope = enterCall(node, scope);
      if (!scope.inTest) noteUses(node, scope);
    }
    if (!usesGlobals && isCall(node)) usesGlobals = isRunnersGlobal(imports.originOf(node.expression));
    forEachChild(node, (child) => visit(child, scope));
  }

  function declare(node: ts.Node, { inTest }: Scope): void {
    const value = isVariable(node) ? node.initializer : node;
    const { name } = node as ts.FunctionDeclaration;
    const text = nameText(name);
    if (!value || text === undefined) return;
    if (isFunction(value)) functionNames.set(value, name);
    if (topLevel.has(node)) return;
    if (isFunction(value))
      nested.push({ name: text, line: lineOf(node), executable: false, obstacle: "nested" });
    else if (!inTest) imports.noteLocal(text, value);
  }

  function enterFunction(node: ts.SignatureDeclaration, outer: Scope): Scope {
    const names = node.parameters.map(({ name }) => nameText(name));
    const taken = node.parameters.flatMap(({ name }) =>
      name.kind === SyntaxKind.ObjectBindingPattern ? name.elements.map((each) => nameText(each.name)) : [],
    );
    const scope =
      names.length > 0
        ? {
            ...outer,
            hidden: new Set([...outer.hidden, ...names]),
            parameters: new Set([...outer.parameters, ...names, ...taken]),
          }
        : outer;
    if (inline.has(node)) return scope;
    const name = functionNames.get(node);
    const exported = outer.enclosure ? [] : exportedAs(name ?? node);
    const enclosure = places.inFunction(nameText(name), scope.block, scope.enclosure, exported);
    return { ...scope, floats: true, enclosure };
  }

  /** A function that is called here, or passed on by name, registers its tests here. */
  function noteUses(call: ts.CallExpression, { enclosure, block }: Scope): void {
    for (const node of [call.expression, ...call.arguments.filter(isIdentifier)]) {
      const runsHere = node === call.expression || inline.has(node);
      const from = runsHere ? enclosure : places.inFunction(undefined, block, enclosure, []);
      if (isIdentifier(node)) places.noteUse(nameText(node)!, node.pos, from);
      const origin = imports.originOf(node);
      if (!origin || frameworkOf(origin.module)) continue;
      for (const [reference, rest] of referencesOf(origin))
        if (rest.length === 0) borrowed.push([reference, from]);
    }
  }

  function enterCall(call: ts.CallExpression, scope: Scope): Scope {
    const [first] = call.arguments;
    if (!first) return scope;
    if (scope.hidden.has(pathOf(call.expression)?.[0])) return enterParameterCall(call, scope);
    const member = nameText((unwrapped(call.expression) as ts.PropertyAccessExpression).name);
    if (LOOPS.has(member ?? "")) inline.add(first);
    const written = isCurried(member) ? undefined : imports.originOf(call.expression);
    if (!written) return scope;
    const hasBody = call.arguments.slice(1).some((each) => isFunction(unwrapped(each)) || isIdentifier(each));
    const mayRegister = kindOf(written) || (hasBody && !isFunction(first));
    if (mayRegister && !frameworkOf(written.module))
      for (const [reference] of referencesOf(written)) references.add(reference);
    const origin = imports.followed(written);
    const kind =
      isOrdinaryWord(origin) && !hasBody && literalText(first) === undefined ? undefined : kindOf(origin);
    return kind === "suite" ? enterSuite(call, origin, scope) : kind ? enterTest(call, origin, scope) : scope;
  }

  /** A helper may hand its callback the test function, as in `onEveryDock((it) => …)` or `({ it }) => …`, or `t.it(…)`. */
  function enterParameterCall(call: ts.CallExpression, scope: Scope): Scope {
    const path = pathOf(call.expression) ?? [];
    const hasBody = call.arguments.slice(1).some((each) => isFunction(unwrapped(each)));
    const origin = [path, path.slice(1)]
      .map((names): NameOrigin => ({ module: undefined, path: names, indirect: true }))
      .find((each) => each.path.length > 0 && kindOf(each) && !isOrdinaryWord(each));
    if (!origin || !hasBody) return scope;
    return (kindOf(origin) === "suite" ? enterSuite : enterTest)(call, origin, scope);
  }

  function enterSuite(call: ts.CallExpression, origin: NameOrigin, scope: Scope): Scope {
    for (const each of call.arguments.slice(call.arguments.length > 1 ? 1 : 0)) inline.add(unwrapped(each));
    const { title, computed } = titleOf(call, source.text);
    const isComputed = computed || isTable(origin);
    const suite: Suite = { title, line: lineOf(call), ...(isComputed && { computed: true }) };
    const enclosure = { suite, outer: scope.enclosure };
    suites.add(enclosure);
    return { ...scope, suites: [...scope.suites, isComputed ? null : title], enclosure };
  }

  function enterTest(call: ts.CallExpression, origin: NameOrigin, scope: Scope): Scope {
    const [title, body] = [titleOf(call, source.text), bodyOf(call, source.text)];
    // A project's own `test(value)` is not a registration; one of a known runner may lack a body, as a todo does.
    if (!body.fingerprint && call.arguments.length === 1 && title.computed) return scope;
    const isCondition = call.arguments.length === 1 || literalText(call.arguments.at(-1)!) !== undefined;
    if (isCondition && hasConditions(origin)) return scope;
    framework ??= frameworkOf(origin.module);
    const found = { ...title, line: lineOf(call), suites: scope.suites };
    const isWrapped =
      scope.parameters.has(pathOf(call.expression)?.[0]) ||
      (origin.module !== undefined && !frameworkOf(origin.module));
    // A stack gives the line of the callee's last name or of its bracket, so every line down to the title counts.
    const lines = Array.from(
      { length: lineAt(call.arguments.pos) - found.line + 1 },
      (_, at) => found.line + at,
    );
    const marks = {
      ...(isWrapped && !isRetitled(origin) && { wrappedAt: lines }),
      ...(isRetitled(origin) && { computed: true as const }),
      ...(scope.floats && { floats: true as const }),
      ...(isTable(origin) && { table: true as const }),
      ...((origin.indirect || isOrdinaryWord(origin)) && { indirect: true as const }),
    };
    tests.push([{ ...found, ...marks, ...body }, scope.enclosure]);
    return { ...scope, inTest: true };
  }

  visit(source, {
    suites: [],
    hidden: new Set(),
    parameters: new Set(),
    inTest: false,
    floats: false,
    enclosure: undefined,
    block: source,
  });
  // A line cannot tell two calls on it apart.
  const onLine = groupBy(tests, ([{ line }]) => line);
  for (const [test] of tests)
    if (test.wrappedAt?.some((line) => onLine.get(line)?.some(([other]) => other !== test)))
      delete test.wrappedAt;
  for (const enclosure of suites) places.within(enclosure);
  const borrows = borrowed.flatMap(([reference, from]) =>
    places.within(from).map((place) => ({ ...place, reference })),
  );
  if (tests.length + suites.size > 0 || usesGlobals) framework ??= "globals";
  return {
    callables: nested,
    registrations: tests.map(([test, enclosure]) => ({ ...test, places: places.within(enclosure) })),
    suites: places.suites,
    ...(framework && { framework }),
    ...(references.size > 0 && { imports: [...references] }),
    ...(borrows.length > 0 && {
      borrows: [...new Map(borrows.map((each) => [JSON.stringify(each), each])).values()],
    }),
  };
}
